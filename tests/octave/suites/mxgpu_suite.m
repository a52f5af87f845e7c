function tests = mxgpu_suite ()
  % gpu/mxGPUArray.h, through mex/mxgpu_steps.c. On CUDA that is built with nvcc; under OpenCL it
  % runs on the CPU device.
  tests = localfunctions ();
end

% The MEX file can be called, on a device that suits it, as long as the result is kept.
function restore = prepared ()
  persistent folder remover;
  if isempty (folder)
    [folder, remover] = scratch_folder ();
    options = {"-cpu", "CFLAGS=-std=c99 -Wall -Wextra -Wconversion -Werror"};
    if uses_cuda ()
      options = {"-DTHROUGH_CUDA"};
    end
    mexcuda (options{:}, "-outdir", folder, source ());
  end
  device = gpuDevice ().Device;
  addpath (folder);
  restore = onCleanup (@() finish (folder, device));
  blazer.use (merge (uses_cuda (), device, "cpu"));
end

function finish (folder, device)
  rmpath (folder);
  blazer.use (device);
end

function answer = uses_cuda ()
  answer = strcmp (gpuDevice ().Backend, "cuda") && has_nvcc ();
end

function file = source ()
  file = fullfile (fileparts (mfilename ("fullpath")), "..", "mex", "mxgpu_steps.c");
end

function values = samples ()
  values = {magic(4), single(2.5), reshape(1:24, 2, 3, 4), zeros(0, 3), [true, false, true], ...
            [1 + 2i; 3 - 4i], single([1i, 2]), intmax("int64") - int64([0, 1]), 1:5};
  for class = {"int8", "int16", "int32", "uint8", "uint16", "uint32", "uint64"}
    values{end + 1} = cast ([1, 2; 3, 100], class{1});
  end
end

function assert_on_device (actual, expected)
  assert (isgpuarray (actual));
  assert_same (gather (actual), expected);
end

function test_mex_files_tell_gpu_arrays_from_host_values ()
  restore = prepared ();
  assert (mxgpu_steps ("init"));
  assert (nthargout (1:2, @mxgpu_steps, "classify", gpuArray (1:3)), {1, 1});
  for value = {1:3, "text", {gpuArray(1)}, struct()}
    assert (nthargout (1:2, @mxgpu_steps, "classify", value{1}), {0, 0});
  end
end

function test_mex_files_see_sizes_classes_and_values ()
  restore = prepared ();
  for sample = samples ()
    x = sample{1};
    for given = {x, gpuArray(x), gpuArray(x)(:, :, :)}
      [like, count, is_complex, is_sparse] = mxgpu_steps ("describe", given{1});
      assert ({class(like), size(like), count, is_complex, is_sparse}, ...
              {class(x), size(x), numel(x), iscomplex(x), false});
      [shared, on_host, copied] = mxgpu_steps ("round_trip", given{1});
      assert_on_device (shared, x);
      assert_on_device (copied, x);
      assert_same (on_host, x);
      assert_on_device (mxgpu_steps ("copy", given{1}, sizeof (full (x) (:))), x);
    end
  end
  assert (mxgpu_steps ("is_complex_on_host", complex (gpuArray ([1, 2]))));
  assert (mxgpu_steps ("is_complex_on_host", complex ([1, 2])));
end

function test_mex_files_pass_sparse_arrays_but_see_no_data ()
  restore = prepared ();
  x = sparse ([0, 2; 3, 0]);
  for given = {x, gpuArray(x)}
    assert (nthargout (2:4, @mxgpu_steps, "describe", given{1}), {4, false, true});
    [shared, on_host, copied] = mxgpu_steps ("round_trip", given{1});
    assert ({gather(shared), on_host, gather(copied)}, {x, x, x});
    assert (issparse (on_host) && issparse (copied));
    assert_error (@() mxgpu_steps ("copy", given{1}, 8), "no single block of memory");
    assert_error (@() mxgpu_steps ("parts", given{1}), "mxGPUCopyReal: .*must not be sparse");
  end
end

function test_mex_files_make_zeros ()
  restore = prepared ();
  for sample = samples ()
    x = sample{1};
    mxgpu_steps ("copy", x, sizeof (x(:)));  % leaves a used block in the pool
    made = mxgpu_steps ("zeros", size (x), x, iscomplex (x));
    assert (iscomplex (made), iscomplex (x));
    assert_on_device (made, cast (zeros (size (x)), class (x)));
  end
  assert (size (mxgpu_steps ("zeros", 5, 0, false)), [5, 1]);
end

function test_mex_files_split_and_join_complex_arrays ()
  restore = prepared ();
  for sample = samples ()
    x = sample{1};
    [re, im] = mxgpu_steps ("parts", gpuArray (x));
    assert_on_device (re, cast (real (x), class (x)));
    assert_on_device (im, cast (imag (x), class (x)));
  end
  assert_on_device (mxgpu_steps ("join", [1, 2], gpuArray ([3, 4])), [1 + 3i, 2 + 4i]);
  for other = {single([3, 4]), [3; 4], 3, [3i, 4]}
    assert_error (@() mxgpu_steps ("join", [1, 2], other{1}), "must be real, full, of one size");
  end
end

function test_mex_files_set_dimensions_in_place ()
  restore = prepared ();
  x = gpuArray (1:12);
  for dims = {[3, 4], [2, 3, 2], [2, 2]}
    [y, is_in_place] = mxgpu_steps ("resize", x, dims{1});
    assert (is_in_place);
    assert_on_device (y, reshape (1:prod (dims{1}), dims{1}));
  end
  assert (size (mxgpu_steps ("resize", x, [0, 3])), [0, 3]);
  assert_error (@() mxgpu_steps ("resize", x, [4, 4]), "12 elements cannot grow to 4x4");
  assert_on_device (x, 1:12);
end

function test_mex_files_compare_data ()
  restore = prepared ();
  x = gpuArray ([1, 2, 4]);
  assert (nthargout (1:2, @mxgpu_steps, "same", x, x), {true, false});
  assert (! mxgpu_steps ("same", x, gpuArray ([1, 2, 4])));
end

function test_a_mex_file_never_changes_another_array ()
  restore = prepared ();
  stored = gpuArray ([5, 6, 9]);
  for given = {stored, stored + 0, stored(:), gpuArray(5), 5 * ones(1, 3, "gpuArray"), [5, 6, 9]}
    x = given{1};
    expected = gather (x + 0 * x);
    pending = x * 2;
    [y, shown] = mxgpu_steps ("overwrite", x);
    [a, b] = mxgpu_steps ("overwrite_twins", x);
    assert (gather ([y(1), shown, a(1), b(1)]), [-1, 5, -1, -2]);
    assert (gather (y(2:end)), expected(2:end));
    assert ({gather(x), gather(pending)}, {expected, 2 * expected});
  end
  assert (gather (stored), [5, 6, 9]);
  assert (gather (gpuArray (5)), 5);
end

function test_a_result_may_be_written_after_it_is_wrapped ()
  restore = prepared ();
  [written, copied] = mxgpu_steps ("wrap_then_write", [5, 6]);
  assert (gather ([written; copied]), [-1, 6; 5, 6]);
end

function test_lazy_work_never_sees_a_later_write ()
  restore = prepared ();
  [used, negated, written] = mxgpu_steps ("write_after_use", [5, 6]);
  assert (gather ([used; negated; written]), [5, 6; -5, -6; -1, 6]);
end

function test_a_pointer_kept_between_calls_changes_no_result ()
  restore = prepared ();
  first = mxgpu_steps ("keep", [5, 6]);
  second = mxgpu_steps ("write_kept", 7);
  third = mxgpu_steps ("write_kept", 8);
  assert (mxgpu_steps ("read_kept"), 8);
  mxgpu_steps ("drop_kept");
  assert (gather ([first; second; third]), [5, 6; 7, 6; 8, 6]);
  assert_error (@() mxgpu_steps ("read_kept"), "mxGPUGetDataReadOnly: the mxGPUArray is NULL");
end

function test_arrays_enter_and_leave_a_mex_file_without_a_copy ()
  restore = prepared ();
  x = gpuArray (rand (100));
  [cost, y] = cost_of (@() mxgpu_steps ("copy", x, 80000));
  assert ([cost.launches, cost.bytes_uploaded, cost.bytes_downloaded], [0, 0, 0]);
  assert (cost.bytes_in_use >= 80000 && cost.bytes_in_use < 2 * 80000);
  assert (cost_of (@() gather (y)).launches, 0);

  before = blazer.stats ().bytes_in_use;
  for step = {"round_trip", "overwrite", "wrap_then_write", "write_after_use", "parts"}
    mxgpu_steps (step{1}, x);
  end
  clear ans;
  assert (blazer.stats ().bytes_in_use, before);
end

function test_mex_files_reach_the_c_api ()
  restore = prepared ();
  assert_on_device (mxgpu_steps ("negate_in_c", gpuArray ([1, 2, 4])), [-1, -2, -4]);
end

function test_the_hosts_own_mex_functions_survive_a_gpu_array ()
  restore = prepared ();
  x = gpuArray ([3, 4]);
  assert_on_device (mxgpu_steps ("duplicate", x), [3, 4]);
  assert_on_device (mxgpu_steps ("duplicate", {x}), [3, 4]);
  assert_error (@() mxgpu_steps ("host_data", x), "gpuArray");
end

function test_bad_input_to_a_mex_file ()
  restore = prepared ();
  for value = {"text", {1}, struct(), @sin}
    assert_error (@() mxgpu_steps ("describe", value{1}), "cannot hold a value of type");
  end
  assert_error (@() mxgpu_steps ("zeros", [2, 2], "a", false), "class must be numeric or logical");
  assert_error (@() mxgpu_steps ("zeros", [2, 2], int8 (1), true), "double or single if");
  assert_error (@() mxgpu_steps ("zeros", [2, -2], 0, false), "mxGPUCreateGPUArray: .*negative");
  assert_error (@() mxgpu_steps ("zeros", ones (1, 33), 0, false), "from 0 to 32");
  failure = assert_error (@() mxgpu_steps ("zeros", [2^25, 2^25], 0, false), "Out of memory");
  assert (failure.identifier, "parallel:gpu:array:OOM");
  assert_error (@() mxgpu_steps ("copy", sqrt (gpuArray ([1, -1])), 16), "(?i)sqrt");
  assert_error (@() __blazer_mailbox__ (), "no MEX file has left an array");
end

function test_a_reset_ends_the_arrays_of_a_mex_file ()
  restore = prepared ();
  in_child ({sprintf("addpath ('%s');", fileparts (which ("mxgpu_steps"))), ...
             "x = mxgpu_steps ('keep', [5, 6]);", "reset (gpuDevice ());", ...
             "assert (nthargout (1:2, @mxgpu_steps, 'classify', x), {1, 0});", ...
             "assert_error (@() mxgpu_steps ('describe', x), 'no longer exists');", ...
             "assert_error (@() mxgpu_steps ('read_kept'), 'no longer exists');", ...
             "mxgpu_steps ('drop_kept');", ...
             "assert (gather (mxgpu_steps ('copy', [1, 2], 16)), [1, 2]);"}, ...
            "BLAZER_DEVICE", gpuDevice ().Device);
end

function test_a_mex_file_refuses_another_back_end ()
  restore = prepared ();
  built_for = gpuDevice ().Backend;
  other = merge (strcmp (built_for, "cpu"), "opencl", "cpu");
  elsewhere = blazer.move (gpuArray ([1, 2]), other);
  message = sprintf ("built for the %s back end, but the device is %s:0", built_for, other);
  assert_error (@() mxgpu_steps ("copy", elsewhere, 16), ["mxGPUGetDataReadOnly: .*" message]);
  blazer.use (other);
  failure = assert_error (@() mxgpu_steps ("init"), ["mxInitGPU: .*" message]);
  assert (failure.identifier, "blazer:mex:backend");
end
