classdef OpenCLKernel < parallel.gpu.UserKernel
  % A kernel in OpenCL C, as blazer.kernel returns it. parallel.gpu.UserKernel says how to run it.
  %
  % GridSize counts work-groups, each of ThreadBlockSize. A __local pointer takes no argument, and
  % has SharedMemorySize bytes. A __constant pointer takes an array, as a pointer to const does.

  methods
    function kernel = OpenCLKernel (varargin)
      kernel.build ('opencl', varargin);
    end
  end
end
