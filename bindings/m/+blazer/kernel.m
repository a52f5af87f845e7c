function made = kernel (varargin)
  % K = blazer.kernel (SOURCE)
  % K = blazer.kernel (SOURCE, ENTRY)
  % K = blazer.kernel (SOURCE, PROTOTYPE, ENTRY)
  % K = blazer.kernel (..., 'Options', {OPTION, ...})
  %
  % Compile OpenCL C, given as a .cl file or as text, for the current device. K is used as a
  % parallel.gpu.CUDAKernel is; see parallel.gpu.OpenCLKernel.
  made = parallel.gpu.OpenCLKernel (varargin{:});
end
