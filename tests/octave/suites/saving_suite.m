function tests = saving_suite ()
  % save writes plain host arrays, in every format.
  tests = localfunctions ();
end

function record = on_device (record)
  record = structfun (@gpuArray, record, "UniformOutput", false);
end

% assert would gather.
function assert_plain (actual, expected)
  assert (class (actual), class (expected));
  if isstruct (expected)
    assert (sort (fieldnames (actual)), sort (fieldnames (expected)));
    assert_plain (struct2cell (orderfields (actual)), struct2cell (orderfields (expected)));
  elseif iscell (expected)
    cellfun (@assert_plain, actual, expected);
  else
    assert (actual, expected);
  end
end

function test_every_type_in_every_format ()
  [folder, remover] = scratch_folder ();
  file = fullfile (folder, "saved");
  for format = {{"-text"}, {"-binary"}, {"-hdf5"}, {"-v6"}, {"-v7"}, {"-zip"}, ...
                {"-binary", "-zip"}, {"-float-binary"}}
    expected = of_every_type ();
    % Octave 7 fails on these two for host arrays too.
    if strcmp (format{1}{1}, "-hdf5")
      expected = rmfield (expected, "complex_single");
    elseif strcmp (format{1}{1}, "-float-binary")
      expected = rmfield (expected, "empty");
    end
    % And Octave 10 loses the host's doubles too in this format.
    if strcmp (format{1}{1}, "-float-binary") && ! verLessThan ("Octave", "10")
      continue;
    end
    record = on_device (expected);
    nested = {struct("a", {record.of_int8, {record.complex}}), "text"};
    save (format{1}{:}, file, "record", "nested");
    loaded = load (file);
    assert_plain (loaded.record, expected);
    assert_plain (loaded.nested, {struct("a", {expected.of_int8, {expected.complex}}), "text"});
    save (format{1}{:}, file, "-struct", "record");
    assert_plain (load (file), expected);
  end
  assert (isgpuarray (record.scalar) && isgpuarray (nested{1}(1).a));
end

function test_formats_for_matrices ()
  [folder, remover] = scratch_folder ();
  file = fullfile (folder, "saved");
  x = gpuArray (magic (3)) + 1;
  save ("-v4", file, "x");
  assert_plain (load (file), struct ("x", magic (3) + 1));
  save ("-ascii", file, "x");
  assert_plain (load (file), magic (3) + 1);
end

function test_names_patterns_and_appending ()
  [folder, remover] = scratch_folder ();
  file = fullfile (folder, "saved");
  [first, fine, other] = deal (gpuArray ([1, 2]), gpuArray ([3, 4]), gpuArray ([5, 6]));
  broken = sqrt (-other);
  save (file, "fi[rn]*");
  save ("-append", file, "other");
  assert_plain (load (file), struct ("first", [1, 2], "fine", [3, 4], "other", [5, 6]));
  record = struct ("good", first, "bad", broken);
  save (file, "-struct", "record", "go*");
  assert_plain (load (file), struct ("good", [1, 2]));
  assert (any (strfind (save ("-text", "-", "fine"), " 3 4")));
  assert (any (strfind (evalc ("save -text - fine"), " 3 4")));
end

function test_a_workspace_opens_without_blazer ()
  [folder, remover] = scratch_folder ("@box/box.m", {"function b = box (x)", ...
                                      "b = class (struct ('x', x), 'box');", "end"});
  enter = sprintf ("cd ('%s');", folder);
  for format = {"-text", "-binary", "-hdf5"}
    in_child ({enter, "global shared; shared = gpuArray (7); x = gpuArray (1:3);", ...
               "inner = @() x; f = @(k) k * inner ();", ["save " format{1} " all"], ...
               "assert (isgpuarray (shared) && isgpuarray (f (1)) && isglobal ('shared'));"});
    run_octave ({enter, "load all", "assert ({shared, x, f(2)}, {7, 1:3, [2 4 6]});"}, {}, {});
  end
  in_child ({enter, "b = box (gpuArray (1:3)); save boxed b; load boxed", ...
             "assert (class (struct (b).x), 'double');"});
end

function test_scipy_reads_a_v7_file ()
  [folder, remover] = scratch_folder ("read.py", {"import sys, scipy.io", ...
    "m = scipy.io.loadmat(sys.argv[1], simplify_cells=True)", ...
    "for x in m['a'], m['z'], m['s']['c'][0]: print(x.dtype, x.tolist())"});
  file = fullfile (folder, "saved.mat");
  a = gpuArray (single ([1, 2; 3, 4])) / 2;
  z = gpuArray ([1i, 2]);
  s.c = {gpuArray(int16 ([5, -6])), "text"};
  save ("-v7", file, "a", "z", "s");
  [status, output] = system (sprintf ("/usr/bin/python3 '%s/read.py' '%s'", folder, file));
  assert (status, 0);
  assert (output, "float32 [[0.5, 1.0], [1.5, 2.0]]\ncomplex128 [1j, (2+0j)]\nint16 [5, -6]\n");
end

function test_a_failed_save_harms_nothing ()
  [folder, remover] = scratch_folder ("kept", "precious");
  file = fullfile (folder, "kept");
  in_child ({["file = '" file "';"], "a = gpuArray ([1 2]); b = {sqrt(-a)};", ...
             "try, save (file, 'a', 'b'); catch failure, end", ...
             "assert (failure.identifier, 'blazer:domain');", ...
             "try, save ([file '/none'], 'a'); catch failure, end", ...
             "assert (any (strfind (failure.message, 'unable to open')));", ...
             "assert (isgpuarray (a) && isgpuarray (b{1})); reset (gpuDevice ());", ...
             "try, save (file, 'a'); catch failure, end", ...
             "assert (failure.identifier, 'parallel:gpu:array:InvalidData');"});
  assert (fileread (file), "precious\n");
end

function test_the_dump_at_a_fatal_signal_holds_plain_arrays ()
  [folder, remover] = scratch_folder ();
  file = fullfile (folder, "dump");
  code = {["octave_core_file_name ('" file "'); crash_dumps_octave_core (true);"], ...
          "a = sqrt (gpuArray ([-1 1])); b = {gpuArray(int8 (3))}; c = gpuArray ([1 2]) > 1;", ...
          "d = complex (gpuArray (single ([1 2]))); e = gpuArray (magic (3)) + 1;", ...
          "kill (getpid (), SIG ().TERM); pause (10);"};
  assert_error (@() in_child (code), "save to .* complete");
  assert_plain (load (file), struct ("a", [], "b", {{int8(3)}}, "c", [false, true], ...
                                     "d", complex (single ([1, 2])), "e", magic (3) + 1));
end
