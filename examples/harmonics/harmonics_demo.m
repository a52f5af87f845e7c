function harmonics_demo ()
  % One CUDA kernel, run as a MEX file and through CUDAKernel, against a line of M.
  % It needs a CUDA device and nvcc, and leaves a MEX file and PTX in the current folder.
  here = fileparts (mfilename ('fullpath'));
  source = fullfile (here, 'harmonics_kernel.cu');
  [Nx, Ny, N] = deal (300, 200, 7);
  mua = rand (Nx, Ny, 'gpuArray');

  expected = reshape (mua, 1, Nx, Ny) .* cos ((1:N)' .* reshape (mua, 1, Nx, Ny));

  mexcuda (fullfile (here, 'harmonics_mex.cu'));
  compare ('MEX file', harmonics_mex (mua, N), expected);

  kernel = parallel.gpu.CUDAKernel (source);
  compare ('CUDAKernel from source', run_kernel (kernel, mua, N), expected);

  mexcuda ('-ptx', source);
  kernel = parallel.gpu.CUDAKernel ('harmonics_kernel.ptx', source);
  compare ('CUDAKernel from PTX', run_kernel (kernel, mua, N), expected);
end

function h = run_kernel (kernel, mua, N)
  h = zeros ([N, size(mua)], 'gpuArray');
  kernel.ThreadBlockSize = 256;
  kernel.GridSize = ceil (numel (h) / 256);
  h = feval (kernel, h, mua, N, numel (h));
end

function compare (name, h, expected)
  assert (isgpuarray (h) && isequal (size (h), size (expected)));
  difference = gather (max (abs (h(:) - expected(:))));
  fprintf ('%-23s %s, largest difference %g\n', name, mat2str (size (h)), difference);
  assert (gather (all (abs (h(:) - expected(:)) <= 2 * eps)));
end
