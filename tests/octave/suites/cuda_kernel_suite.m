function tests = cuda_kernel_suite ()
  % What needs a CUDA device: PTX, C++ kernels, MEX files with kernels, and faults.
  tests = localfunctions ();
  if ! strcmp (gpuDevice ().Backend, "cuda")
    tests = {};
  end
end

function text = ptx_that_adds ()
  text = strjoin ({".version 7.0", ".target sm_75", ".address_size 64", ...
                   ".visible .entry add (.param .u64 to, .param .f64 amount) {", ...
                   ".reg .u64 a; .reg .f64 x, y;", ...
                   "ld.param.u64 a, [to]; ld.param.f64 y, [amount];", ...
                   "ld.f64 x, [a]; add.f64 x, x, y; st.f64 [a], x; ret; }"}, "\n");
end

function test_ptx_as_text_or_file_with_a_prototype_or_source ()
  source = 'typedef double real; extern "C" __global__ void add (real *to, const real amount);';
  [folder, remover] = scratch_folder ("a b/add.ptx", ptx_that_adds (), "a b/add.cu", source);
  for ptx = {ptx_that_adds(), fullfile(folder, "a b", "add.ptx")}
    for rest = {{"double *, double"}, {source}, {fullfile(folder, "a b", "add.cu"), "ad"}}
      assert (gather (feval (parallel.gpu.CUDAKernel (ptx{1}, rest{1}{:}), 1, 2)), 3);
    end
  end
  assert_error (@() parallel.gpu.CUDAKernel (ptx_that_adds ()), "give its source or a prototype");
  broken = strrep (ptx_that_adds (), "add.f64", "misspelt.f64");
  assert_error (@() parallel.gpu.CUDAKernel (broken, "double *, double"), "(?s)failed.*misspelt");
end

function test_templates_overloads_and_namespaces ()
  source = ["template <class T, int N> __global__ void scale (T *x) { x[0] *= N; }\n" ...
            "template __global__ void scale<short, 5> (short *);\n" ...
            "namespace a { __global__ void set (float *x) { x[0] = 1; }\n" ...
            "              __global__ void set (bool *x, bool v) { x[0] = v; } }"];
  run = @(entry, varargin) gather (feval (parallel.gpu.CUDAKernel (source, entry), varargin{:}));
  assert_same (run ("scale<float, 3>", 2), single (6));
  assert_same (run ("scale", 2), int16 (10));
  assert_same (run ("a::set(bool*, bool)", false, 2), true);
  assert_same (run ("setEPf", 0), single (1));
  assert_error (@() run ("a::set", 0), "ambiguous");
end

function test_shared_memory_past_the_default_limit ()
  if is_skipped (str2double (gpuDevice ().ComputeCapability) < 7, "the device has no more")
    return;
  end
  kernel = parallel.gpu.CUDAKernel (["__global__ void f (int *x) { " ...
                                     "extern __shared__ volatile int s[]; " ...
                                     "s[15999] = 4; x[0] = s[15999]; }"]);
  kernel.SharedMemorySize = 64000;
  assert (gather (feval (kernel, 0)), int32 (4));
end

function test_the_harmonics_example ()
  if is_skipped (! has_nvcc (), "nvcc is not installed")
    return;
  end
  [folder, remover] = scratch_folder ();
  output = in_child ({sprintf("cd ('%s');", folder), ...
                      sprintf("addpath ('%s');", example_folder ("harmonics")), ...
                      "harmonics_demo ();", ...
                      "assert (size (harmonics_mex (gpuArray (ones (2, 3)), 0)), [0, 2, 3]);", ...
                      "assert_error (@() harmonics_mex (gpuArray (1), 1.5), 'whole number');", ...
                      "assert_error (@() harmonics_mex (gpuArray (1i), 1), 'real matrix');"});
  assert (numel (strfind (output, "[7 300 200]")), 3);
end

% Each side is slow enough that the other would overtake it.
function test_a_mex_file_is_ordered_with_blazers_work ()
  if is_skipped (! has_nvcc (), "nvcc is not installed")
    return;
  end
  [folder, remover] = scratch_folder ();
  source = fullfile (fileparts (mfilename ("fullpath")), "..", "mex", "slow_increment.cu");
  mexcuda ("-outdir", folder, "-output", "on_legacy", "-dynamic", "-R2018a", source);
  mexcuda ("-outdir", folder, "-output", "per_thread", "NVCCFLAGS=-default-stream=per-thread", ...
           source);
  addpath (folder);
  restore = onCleanup (@() rmpath (folder));

  slow_double = parallel.gpu.CUDAKernel (["__global__ void f (double *x) { " ...
                                          "for (long t = clock64 (); clock64 () < t + 2e7;); " ...
                                          "x[0] *= 2; }"]);
  for increment = {@on_legacy, @per_thread}
    x = gpuArray ([1, 0]);
    for turn = 1:4
      x = increment{1} (feval (slow_double, x)) + 1;
    end
    assert (gather (x), [46, 4]);
  end
  assert (gather (on_legacy (x, "reset") + x), [93, 8]);
  clear restore on_legacy per_thread;
  assert (gather (x + 1), [47, 5]);
end
