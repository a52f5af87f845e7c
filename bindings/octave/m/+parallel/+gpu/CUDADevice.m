classdef CUDADevice < handle
  % A device, as gpuDevice returns it. It has MATLAB's class name whatever its back end.
  %
  %   wait (D)    run all pending work, and wait until it has ended
  %   reset (D)   clear the device's gpuArrays

  properties (SetAccess = private)
    Name
    Backend  % "cuda", "opencl" or "cpu"
    Device   % as BLAZER_DEVICE takes it, such as "cuda:0"
    ComputeCapability
    SupportsDouble
    MaxThreadsPerBlock
    MultiprocessorCount
    TotalMemory
    DeviceSupported = true;
    DeviceAvailable = true;
  end

  properties (Dependent, SetAccess = private)
    Index
    AvailableMemory
    FreeMemory
    DeviceSelected
  end

  methods
    function device = CUDADevice (description)
      for [value, name] = description
        device.(name) = value;
      end
    end

    function index = get.Index (device)
      index = __blazer_device__ ("index", device.Device);
    end

    function bytes = get.AvailableMemory (device)
      bytes = __blazer_device__ ("available", device.Device);
    end

    function bytes = get.FreeMemory (device)
      bytes = device.AvailableMemory;
    end

    function selected = get.DeviceSelected (device)
      selected = strcmp (__blazer_device__ ("describe").Device, device.Device);
    end

    function wait (device)
      __blazer_device__ ("wait", device.Device);
    end

    function reset (device)
      __blazer_device__ ("reset", device.Device);
    end

    function disp (device)
      names = {"Name", "Index", "Device", "ComputeCapability", "SupportsDouble", ...
               "MultiprocessorCount", "MaxThreadsPerBlock", "TotalMemory", "AvailableMemory", ...
               "DeviceSelected"};
      printf ("  CUDADevice with properties:\n\n");
      for name = names
        printf ("%23s: %s\n", name{1}, num2str (device.(name{1})));
      end
    end
  end
end
