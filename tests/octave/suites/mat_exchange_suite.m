function tests = mat_exchange_suite ()
  % The C API's MAT files, exchanged with Octave, SciPy and h5py by way of examples/convert_mat.c.
  tests = localfunctions ();
end

function record = full_and_sparse_arrays ()
  record = of_every_type ();
  record.complex_double = [1i, 2.5; NaN, -Inf];
  record.sparse_real = sparse ([0 2; 3 0; 0 0.5]);
  record.sparse_complex = sparse ([0 2i; 3 0]);
  record.sparse_truths = sparse ([true false true]);
  record.sparse_zeros = sparse (3, 2);
end

function listing = convert (folder, from, to, version)
  listing = run_program (built ("convert_mat"), fullfile (folder, {from, to}){:}, version);
end

function test_mat_files_go_to_c_and_back ()
  [folder, remover] = scratch_folder ();
  record = full_and_sparse_arrays ();
  given = setfield (setfield (record, "words", "text"), "items", {1, "two"});
  for format = {"-v6", "-v7"}
    save (format{1}, fullfile (folder, "given.mat"), "-struct", "given");
    listing = convert (folder, "given.mat", "newer.mat", "7.3");
    for line = {"of_int8: 2x3x2 int8", "words: no array", "sparse_truths: 1x3 sparse logical"}
      assert (any (strfind (listing, line{1})), "'%s' is not in:\n%s", line{1}, listing);
    end

    convert (folder, "newer.mat", "made.mat", "5");
    made = load (fullfile (folder, "made.mat"));
    assert (sort (fieldnames (made)), sort (fieldnames (record)));
    % Octave takes any other program's sparse logical matrix for a double one.
    made.sparse_truths = logical (made.sparse_truths);
    for [values, name] = record
      assert (made.(name), values);
    end
  end

  % Of version 7.3, Octave reads the full numeric arrays that are not empty.
  numbers = struct ("of_int16", record.of_int16, "complex_double", record.complex_double);
  save ("-v7", fullfile (folder, "given.mat"), "-struct", "numbers");
  convert (folder, "given.mat", "newer.mat", "7.3");
  assert (load (fullfile (folder, "newer.mat")), numbers);
end

function test_a_damaged_compressed_file_and_a_text_file_are_refused ()
  [folder, remover] = scratch_folder ();
  name = fullfile (folder, "given.mat");
  x = sqrt (1:2000);
  save ("-v7", name, "x");
  file = fopen (name, "r+");
  fseek (file, 5000);
  fwrite (file, "damage");
  fclose (file);
  assert_error (@() convert (folder, "given.mat", "made.mat", "5"), "damaged");

  for format = {"-text", "-binary", "-hdf5", "-v4"}
    save (format{1}, name, "x");
    assert_error (@() convert (folder, "given.mat", "made.mat", "5"), "no MAT file");
  end
  assert (! exist (fullfile (folder, "made.mat"), "file"));
end

function test_the_example_does_not_replace_its_input ()
  [folder, remover] = scratch_folder ();
  given = struct ("x", 1:3, "notes", "text, which is not copied");
  save ("-v7", fullfile (folder, "given.mat"), "-struct", "given");
  assert_error (@() convert (folder, "given.mat", "./given.mat", "5"), "another file");
  assert (load (fullfile (folder, "given.mat")).notes, given.notes);
end

function test_mat_files_are_exchanged_with_python ()
  run_program (test_python (), "-B", interop_file ("mat_exchange.py"), built ("convert_mat"));
end
