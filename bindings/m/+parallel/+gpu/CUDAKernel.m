classdef CUDAKernel < parallel.gpu.UserKernel
  % K = parallel.gpu.CUDAKernel (PTX, CUFILE)
  % K = parallel.gpu.CUDAKernel (PTX, PROTOTYPE)
  % K = parallel.gpu.CUDAKernel (CU)
  % K = parallel.gpu.CUDAKernel (CU, PROTOTYPE)
  % K = parallel.gpu.CUDAKernel (..., ENTRY)
  % K = parallel.gpu.CUDAKernel (CU, ..., 'Options', {OPTION, ...})
  %
  % A CUDA kernel on the current device. PTX and CU are each a file's name or its text; CU is
  % compiled by NVRTC, with no nvcc. PROTOTYPE is like 'float *, const float *, int'. ENTRY is the
  % kernel's name or a part that no other has, and for CU may instantiate a template, as
  % 'scale<float>' does. parallel.gpu.UserKernel says how to run K.

  methods
    function kernel = CUDAKernel (varargin)
      kernel.build ('cuda', varargin);
    end
  end
end
