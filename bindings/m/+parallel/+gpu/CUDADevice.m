classdef CUDADevice < parallel.gpu.GPUDevice
  % A device, as gpuDevice returns it. It has MATLAB's class name whatever its back end.
  %
  %   wait (D)    run all pending work, and wait until it has ended
  %   reset (D)   clear the device's gpuArrays, and restore its CachePolicy
  %
  % A text that the back end does not have is empty, and such a number is NaN. CachePolicy may be
  % set: the pool keeps an eighth of the device ("balanced"), nothing ("minimum") or all
  % ("maximum").

  properties (SetAccess = private)
    Name
    Backend  % 'cuda', 'opencl' or 'cpu'
    Device   % as BLAZER_DEVICE takes it, such as 'cuda:0'
    UUID
    ComputeCapability
    SupportsDouble
    GraphicsDriverVersion
    DriverModel = 'N/A';  % Windows alone has one
    DriverVersion
    ToolkitVersion
    MaxThreadsPerBlock
    MaxShmemPerBlock
    MaxThreadBlockSize
    MaxGridSize
    SIMDWidth
    TotalMemory
    MultiprocessorCount
    ClockRateKHz
    SingleDoubleRatio
    ComputeMode
    GPUOverlapsTransfers
    KernelExecutionTimeout
    CanMapHostMemory
    DeviceSupported = true;
    DeviceAvailable = true;  % a device that does not open has no object
  end

  properties (Dependent)
    CachePolicy
  end

  properties (Dependent, SetAccess = private)
    Index
    AvailableMemory
    FreeMemory
    DeviceSelected
  end

  methods
    function device = CUDADevice (description)
      for name = fieldnames (description)'
        device.(name{1}) = description.(name{1});
      end
    end

    function policy = get.CachePolicy (device)
      policy = blazer_call ('__blazer_device__', 'policy', device.Device);
    end

    function set.CachePolicy (device, policy)
      blazer_call ('__blazer_device__', 'policy', device.Device, policy);
    end

    function index = get.Index (device)
      index = blazer_call ('__blazer_device__', 'index', device.Device);
    end

    function bytes = get.AvailableMemory (device)
      bytes = blazer_call ('__blazer_device__', 'available', device.Device);
    end

    function bytes = get.FreeMemory (device)
      bytes = device.AvailableMemory;
    end

    function selected = get.DeviceSelected (device)
      selected = false;
      if blazer_call ('canUseGPU')
        selected = device.Index == blazer_call ('__blazer_device__', 'index');
      end
    end

    function wait (device)
      blazer_call ('__blazer_device__', 'wait', device.Device);
    end

    function reset (device)
      blazer_call ('__blazer_device__', 'reset', device.Device);
    end

    function disp (device)
      names = {'Name', 'Index', 'Device', 'ComputeCapability', 'SupportsDouble', ...
               'GraphicsDriverVersion', 'ToolkitVersion', 'MultiprocessorCount', ...
               'MaxThreadsPerBlock', 'ClockRateKHz', 'TotalMemory', 'AvailableMemory', ...
               'CachePolicy', 'DeviceSelected'};
      fprintf ('  CUDADevice with properties:\n\n');
      for name = names
        fprintf ('%23s: %s\n', name{1}, num2str (device.(name{1})));
      end
    end
  end
end
