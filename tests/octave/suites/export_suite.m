function tests = export_suite ()
  % Functions are exported in the device's language, built alone, and run at other sizes than their
  % examples'. The host gives the right values.
  tests = localfunctions ();
end

% A program that is built in a folder of its own.
function program = exported (f, examples, varargin)
  [program.folder, program.remover] = scratch_folder ();
  program.summary = blazer.export (f, examples, program.folder, varargin{:});
  program.f = f;
  output = run_program ("make", "-s", "-C", program.folder);
  assert (isempty (output), "the build of %s says:\n%s", func2str (f), output);
end

function write_array (name, values)
  if iscomplex (values)
    values = [real(values(:)), imag(values(:))].';
  end
  file = fopen (name, "w");
  fwrite (file, values, strrep (class (values), "logical", "uint8"));
  fclose (file);
end

% Octave makes LIKE real if its imaginary parts are zero.
function values = read_array (name, like)
  file = fopen (name);
  values = cast (fread (file, Inf, ["*" strrep(class (like), "logical", "uint8")]), class (like));
  fclose (file);
  if numel (values) == 2 * numel (like)
    values = complex (values(1:2:end), values(2:2:end));
  end
  values = reshape (values, size (like));
end

% The names of the outputs' files.
function outputs = run_exported (program, sizes, inputs)
  names = regexp (program.summary, '^(in|out)\d+', "match", "lineanchors");
  files = fullfile (program.folder, names);
  cellfun (@write_array, files(1:numel (inputs)), inputs);
  sizes = arrayfun (@num2str, sizes, "UniformOutput", false);
  run_program (fullfile (program.folder, "run"), sizes{:}, files{:});
  outputs = files(numel (inputs) + 1:end);
end

function check (program, sizes, inputs, ulps = 0, reference = program.f)
  files = run_exported (program, sizes, inputs);
  expected = cell (size (files));
  [expected{:}] = reference (inputs{:});
  for k = 1:numel (files)
    assert_same (read_array (files{k}, expected{k}), expected{k}, ulps);
  end
end

function x = varied (varargin)
  x = reshape (mod ((1:prod ([varargin{:}])) * 0.618034, 1), varargin{:});
end

function text = summary_of (f, varargin)
  [folder, remover] = scratch_folder ();
  text = regexprep (blazer.export (f, varargin, folder), '\s+', " ");
end

function test_black_scholes_runs_without_blazer ()
  market = @(n) {90 + 20 * varied(n, 1), 110 - 15 * varied(n, 1), 0.02, 0.3, 0.1 + varied(n, 1)};
  program = exported (@blackscholes, market (8));
  assert (isempty (strfind (run_program ("ldd", fullfile (program.folder, "run")), "blazer")));
  for n = [1, 8, 100003]
    check (program, n, market (n), 1000);
  end

  wrong = market (3);
  wrong{5}(2) = -1;
  assert_error (@() run_exported (program, 3, wrong), "sqrt");
  assert_error (@() run_exported (program, 4, market (3)), "does not match the sizes");
  assert_error (@() run_exported (program, 0, market (3)), "whole number from 1");
end

function [centre, spread, top, place, scores, overall] = describe_columns (x)
  centre = mean (x);
  spread = std (x);
  [top, place] = max (x, [], 2);
  scores = (x - centre) ./ spread;
  overall = sum (scores(:) .^ 2);
end

function test_exported_reductions ()
  program = exported (@describe_columns, {ones(5, 3)});
  for sizes = [2 2; 5 3; 3001 7; 4 1500]'
    check (program, sizes, {varied(sizes(1), sizes(2))}, 200);
  end
end

function test_a_long_exported_sum_is_accurate ()
  program = exported (@(x) mean (x .* ones (1, 1100, "like", x), "all"), {ones(4, 1, "single")});
  check (program, 2^14, {ones(2^14, 1, "single")}, 0, @(x) single (1));
end

function [steps, last] = wander (x, limit)
  weights = [0.5 0.25 2 1];
  [steps, last, before] = deal (int16 (0), x, 1);
  while steps < limit && abs (last) < 20
    if mod (steps, 3) == 0
      [last, before] = deal (before, last);
    elseif last > 0
      last = sqrt (last) * weights(mod (steps, 4) + 1) + round (before);
    end
    steps += 1;
  end
end

function test_an_exported_arrayfun_keeps_its_loop ()
  f = @(x, limit) arrayfun (@wander, x, limit);
  program = exported (f, {ones(1, 4), 10}, "Outputs", 2);
  check (program, 300, {8 * varied(1, 300) - 2, 25}, 0, ...
         @(x, limit) arrayfun (@(v) wander (v, limit), x));
end

function varargout = of_many_types (z, bytes, wide)
  varargout = {exp(z) .* [1i, 2, 3], bytes * 3 - 7, any(bytes > 200) & ! (real (z) < 0.5), ...
               wide * 0.75 - int64(bytes), sum(z), z, z};
end

function test_exported_types ()
  inputs = @(n) {single(varied (n, 3) + 0.5i), uint8(255 * varied (n, 1)), ...
                 intmax("int64") - int64(1:n)'};
  check (exported (@of_many_types, inputs (4), "Outputs", 7), 77, inputs (77), 16);
end

function [next, ends] = diffuse (u)
  next = u;
  next(2:end - 1, :) += 0.25 * (u(1:end - 2, :) - 2 * u(2:end - 1, :) + u(3:end, :));
  next(1, :) = 0;
  ends = [u(end, end:-1:1); min(u)]';
end

function test_exported_slices_and_assignments ()
  program = exported (@diffuse, {ones(9, 6)});
  check (program, [40 11], {varied(40, 11)});
end

function test_exported_seeded_programs_agree_with_the_interpreter ()
  first = setting ("BLAZER_TEST_FIRST_SEED", 1);
  [x, y] = ndgrid ([-2, 0, 1, 2.5, 3, 4, 7], [-1, 0.5, 2, 5]);
  for seed = sampled (first:first + setting ("BLAZER_TEST_SEEDS", 6) - 1, 2)
    [f, cleanup] = with_file (random_program (seed));
    [folder, remover] = scratch_folder ();
    program = struct ("folder", folder, "f", @(x, y) arrayfun (f, x, y));
    program.summary = blazer.export (program.f, {x(:), y(:)}, folder, "Outputs", 3);
    run_program ("make", "-s", "-C", folder);
    check (program, numel (x), {x(:), y(:)}, 1);
  end
end

function varargout = apply_each (forms, x, y)
  varargout = cellfun (@(form) form (x, y), forms, "UniformOutput", false);
end

function varargout = on_device (f, varargin)
  inputs = cellfun (@gpuArray, varargin, "UniformOutput", false);
  [varargout{1:nargout}] = f (inputs{:});
  [varargout{:}] = gather (varargout{:});
end

% The rows of the table of operations, which are known by their help, that take these inputs.
% swapbytes reinterprets stored memory, and is refused.
function forms = operations_on (x, y)
  table = [__blazer_functions__(){:}];
  texts = regexp ({table.help}, '^Y = (?!swapbytes)(\w+ \((X|A, B)\))$', "tokens", "once");
  forms = {};
  for text = texts(! cellfun (@isempty, texts))
    form = str2func (["@(x, y) " regexprep(text{1}{1}, {'\((X|A)', 'B\)'}, {"(x", "y)"})]);
    try
      if size_equal (on_device (form, x, y), x) && isgpuarray (form (gpuArray (x), gpuArray (y)))
        forms{end + 1} = form;
      end
    end
  end
end

% Finding the operations takes a kernel for each, so only the CPU does it.
function test_every_operation_is_exported ()
  if ! strcmp (gpuDevice ().Backend, "cpu")
    return;
  end
  whole = [1; 2; 3; 5; 7];
  for sample = {whole / 8, single(whole), complex(whole / 8, 0.5), int8(whole), uint64(whole)}
    inputs = {sample{1}, flipud(sample{1})};
    forms = operations_on (inputs{:});
    assert (numel (forms) > 30);
    for first = 1:16:numel (forms)
      batch = forms(first:min (end, first + 15));
      f = @(x, y) apply_each (batch, x, y);
      program = exported (f, inputs, "Outputs", numel (batch));
      check (program, numel (whole), inputs, 64, @(x, y) on_device (f, x, y));
    end
  end
end

function y = depends_on_count (x)
  y = merge (numel (x) > 50, 2, 3) * x;
end

function test_the_summary_says_which_sizes_are_free ()
  assert (summary_of (@plus, ones (4, 1), ones (1, 6)), ...
          ["in1 n1 x 1 double in2 1 x n2 double out1 n1 x n2 double " ...
           "n1 any size from 1 n2 any size from 1 "]);
  assert (summary_of (@(x) diff (x), ones (9, 1, "single", "gpuArray")), ...
          "in1 n x 1 single out1 (n - 1) x 1 single n any size from 3 ");
  assert (summary_of (@(x) sum (x .* [1 2 3], 2), ones (7, 3)), ...
          "in1 n x 3 double out1 n x 1 double n any size from 1 ");
  assert (summary_of (@(x) x / numel (x) + 1 / numel (x), ones (2, 3, 4, 5)), ...
          ["in1 n1 x n2 x n3 x n4 double out1 n1 x n2 x n3 x n4 double " ...
           sprintf("n%d any size from 1 ", 1:4)]);
  assert (any (regexp (summary_of (@(x) x - mean (x), ones (7, 3)), "n1 .* from 2 n2 .* from 1")));
  assert (any (strfind (summary_of (@(x) x(400) + x, ones (500, 1)), "from 500")));
  for f = {@depends_on_count, @(x) x / sqrt(numel (x)), @(x) x + linspace(0, 1, numel (x))}
    assert (summary_of (f{1}, ones (1, 20)), ...
            "in1 1 x 20 double out1 1 x 20 double Every size is fixed. ");
  end
end

function y = branches (x)
  y = x;
  if any (x > 0)
    y = -x;
  end
end

function x = long_chain (x)
  for k = 1:1100
    x = sin (x);
  end
end

function test_what_cannot_be_exported ()
  [folder, remover] = scratch_folder ();
  refused = @(f, words, varargin) ...
            assert_error (@() blazer.export (f, {ones(4, 1)}, folder, varargin{:}), words);
  captured = gpuArray ([1; 2; 3; 4]);
  refused (@sort, "uses sort");
  refused (@(x) cumsum (x), "no element-wise operation or reduction");
  refused (@branches, "needs an array's values");
  refused (@(x) x(x > 0), "needs an array's values");
  refused (@(x) x + rand (4, 1, "gpuArray"), "random numbers");
  refused (@(x) arrayfun (@(v) v + rand (), x), "random numbers");
  refused (@(x) x + rand (), "something else at each call");
  refused (@(x) x + captured, "no device array but its inputs");
  refused (@(x) x + sqrt (1:70000), "too large for source code");
  refused (@long_chain, "chain of over");
  refused (@(x) x([]), "output 1 is empty");
  refused (@(x) "text", "output 1 is no full");
  refused (@(x) error ("its own words"), "its own words|too many outputs");
  refused (@sin, "'c', 'cuda'|c, cuda", "Language", "fortran");
  refused (@sin, "1 to 16 outputs", "Outputs", 0);
  assert_error (@() blazer.export (@sin, {"text"}, folder), "example 1");
  assert_error (@() blazer.export (@sin, {[]}, folder), "example 1 is empty");
  assert_error (@() blazer.export ("sin", 1, folder), "function handle");
  assert (numel (readdir (folder)), 2);
  assert (gather (captured + ones (4, 1, "gpuArray")), [2; 3; 4; 5]);
end

function test_an_export_replaces_no_file ()
  for name = {"Makefile", "run"}
    [folder, remover] = scratch_folder (name{1}, "mine");
    assert_error (@() blazer.export (@(x) x .* [1 2 3], {ones(4, 3)}, folder), name{1});
    assert (readdir (folder)(3:end), name);
    assert (fileread (fullfile (folder, name{1})), "mine\n");
  end
  assert_error (@() blazer.export (@sin, 1, fullfile (folder, "run", "inside")), "cannot make");
end

function test_exported_source_has_no_text_of_the_users ()
  [f, remove_file] = with_file ({"function secret_y = NAME (secret_x)", "% secret */", ...
                                 "secret_y = arrayfun (@(secret) 2 * secret, secret_x);", "end"});
  [folder, remover] = scratch_folder ();
  for language = {"c", "cuda", "opencl"}
    inner = fullfile (folder, ["secret " language{1}]);
    blazer.export (f, ones (3, 1), inner, "Language", language{1});
  end
  source = cellfun (@fileread, glob (fullfile (folder, "*", "*")), "UniformOutput", false);
  assert (isempty (regexp ([source{:}], "secret|saved_function", "once")));
  assert (numel (strfind ([source{:}], "out1[i] = 2.0 * in1[i];")), 3);
end

function test_export_with_fusion_off ()
  was = blazer.fuse (false);
  restore = onCleanup (@() blazer.fuse (was));
  assert (any (strfind (summary_of (@(x) sum (arrayfun (@(v) v + 1, x)), ones (3, 1)), "from 1")));
end
