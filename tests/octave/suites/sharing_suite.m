function tests = sharing_suite ()
  % Raw pointers and DLPack. Python runs inside Octave, with NumPy on the CPU device, and with
  % PyTorch and CuPy on CUDA. BLAZER_TEST_PYTHON names the Python that has them.
  tests = localfunctions ();
end

function test_a_wrapped_pointer_is_the_same_memory ()
  for values = {magic(4), single([1i 2 3]), int8([1; 2]), [true false], zeros(0, 3)}
    G = gpuArray (values{1});
    type = [merge(iscomplex (G), "complex ", ""), underlyingType(G)];
    pointer = blazer.pointer (G);
    [cost, wrapped] = cost_of (@() blazer.wrap (pointer, size (G), type));
    assert (cost.launches + cost.bytes_uploaded, 0);
    assert (blazer.pointer (wrapped), pointer);
    assert_same (gather (wrapped), values{1});
  end
end

function test_an_owner_keeps_the_memory ()
  G = gpuArray (1:8) * 2;
  [pointer, owner] = blazer.pointer (G);
  G(1) = -1;
  assert (gather (G), [-1, 4:2:16]);
  assert (gather (blazer.wrap (pointer, [1 3], "double")), [2 4 6]);

  [pointer, owner] = blazer.pointer (gpuArray (7));
  assert (gather (blazer.wrap (pointer, 1, "double")), 7);
end

function test_a_tensor_outlives_its_array ()
  for versioned = [false true]
    before = blazer.stats ().bytes_in_use;
    G = gpuArray (magic (4));
    pointer = blazer.pointer (G);
    tensor = blazer.to_dlpack (G, "Versioned", versioned);
    unused = blazer.to_dlpack (G, "Versioned", versioned, "Copy", true);
    clear G;
    back = blazer.from_dlpack (tensor, "Versioned", versioned);
    assert (blazer.pointer (back), pointer);
    assert (gather (back), magic (4));

    blazer.free_dlpack (unused, "Versioned", versioned);
    clear back;
    assert (blazer.stats ().bytes_in_use, before);
  end
end

function test_bad_pointers_and_tensors ()
  G = gpuArray (1:4);
  assert_error (@() blazer.pointer (1:4), "must be a gpuArray");
  assert_error (@() blazer.pointer (gpuArray (1)), "second output");
  assert_error (@() blazer.pointer (sqrt (-G)), "sqrt");
  assert_error (@() blazer.wrap (4096, [1 4], "double"), "uint64");
  assert_error (@() blazer.wrap (uint64 (4096), [1 4], "double"), "no 32 bytes");
  assert_error (@() blazer.wrap (blazer.pointer (G), [2^20 2^20], "double"), "bytes");
  assert_error (@() blazer.wrap (blazer.pointer (G), [1 4], "half"), "complex single");
  assert_error (@() blazer.to_dlpack (G, "Copy"), "a name and a value");
  assert_error (@() blazer.from_dlpack (uint64 (0)), "no DLPack tensor");
  assert_error (@() blazer.from_dlpack (uint64 (4096)), "no DLPack tensor");

  for versioned = [false true]
    tensor = blazer.to_dlpack (G, "Versioned", versioned);
    assert_error (@() blazer.from_dlpack (tensor, "Versioned", ! versioned), "'Versioned'");
    back = blazer.from_dlpack (tensor, "Versioned", versioned);
    assert_error (@() blazer.from_dlpack (tensor, "Versioned", versioned), "already");
    assert_error (@() blazer.free_dlpack (tensor, "Versioned", versioned), "already");
  end
end

function names = peers ()
  names = struct ("cpu", {{"numpy"}}, "cuda", {{"torch", "cupy"}}, "opencl", {{}});
  names = names.(gpuDevice ().Backend);
end

function test_round_trips_with_python_from_octave ()
  folders = {built(), built("..", "octave"), fileparts(which ("assert_same")), interop_file()};
  options = [repmat({"--path"}, size (folders)); folders];
  for peer = peers ()
    run_octave (sprintf ("dlpack_from_octave ('%s')", peer{1}), options(:)', {});
  end
end

function test_round_trips_with_python_from_c ()
  for peer = peers ()
    run_program (test_python (), "-B", interop_file ("dlpack_from_c.py"), ...
                 built ("..", "libblazer.so"), peer{1});
  end
end

% The MEX file is built for ArrayFire's CPU back end, or its stand-in.
function test_arrays_pass_through_arrayfire_in_a_mex_file ()
  if ! strcmp (gpuDevice ().Backend, "cpu")
    return;
  end
  addpath (built ());
  restore = onCleanup (@() rmpath (built ()));
  G = gpuArray (single (magic (4))) + 1i;
  [copy, pointers] = through_arrayfire (G);
  clear through_arrayfire;
  assert (pointers, [blazer.pointer(G), blazer.pointer(copy)]);
  assert_same (gather (copy), single (magic (4)) + 1i);
  assert_error (@() nth (2, @through_arrayfire, ones (2, 2, 2, 2, 2, "gpuArray")), "4 dimensions");
end
