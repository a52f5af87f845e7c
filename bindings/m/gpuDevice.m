function device = gpuDevice (index)
  % D = gpuDevice ()
  % D = gpuDevice (INDEX)
  % gpuDevice ([])
  %
  % The current device. Given an index, from 1 to gpuDeviceCount, make that device
  % current; given [], return to the device of the start. As in MATLAB, both
  % clear the gpuArrays of the devices concerned; blazer.use keeps them.
  if nargin == 0
    device = parallel.gpu.CUDADevice (blazer_call ('__blazer_device__', 'describe'));
    return;
  end

  previous = [];
  if blazer_call ('canUseGPU')
    previous = blazer_call ('__blazer_device__', 'describe');
  end
  blazer_call ('blazer.use', index);
  if ~isempty (previous)
    try
      blazer_call ('__blazer_device__', 'reset', previous.Device);
    catch
      % A device that a kernel's fault has ended can still be left. Its arrays are cleared anyway.
    end
  end
  if ~isempty (index)
    device = gpuDevice ();
    reset (device);
  elseif nargout > 0
    device = [];
  end
end
