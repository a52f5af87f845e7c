classdef GPUDevice < handle
  % The class that every device belongs to. Its static methods are
  %
  %   isAvailable ()    true if the current device opens; isAvailable (INDEX) asks of another
  %   count ()          the same as gpuDeviceCount ()
  %   current ()        the same as gpuDevice ()
  %   select (INDEX)    the same as gpuDevice (INDEX), which clears gpuArrays
  %   getDevice (INDEX) a device, which is neither selected nor cleared

  methods (Static)
    function available = isAvailable (index)
      if nargin == 0
        available = blazer_call ('canUseGPU');
      else
        [~, indices] = gpuDeviceCount ('available');
        available = ismember (index, indices);
      end
    end

    function total = count ()
      total = gpuDeviceCount ();
    end

    function device = current ()
      device = gpuDevice ();
    end

    function device = select (index)
      device = gpuDevice (index);
    end

    function device = getDevice (index)
      description = blazer_call ('__blazer_device__', 'describe', index);
      device = parallel.gpu.CUDADevice (description);
    end
  end
end
