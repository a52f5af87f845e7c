function tests = long_tail_suite ()
  % Functions of Octave's that have no device version, and the user's own.
  tests = localfunctions ();
end

% Octave's numeric functions that are pure and have no device version.
function names = swept_names ()
  names = strsplit (["airy amd balance bitpack bitunpack blkmm chol chol2inv choldelete " ...
                     "cholinv cholupdate colloc conv2 convn dawson det eig ellipj erfi fft " ...
                     "fft2 fftn filter gcd givens hess ifft ifft2 ifftn inv isna kron lookup " ...
                     "lu mgorth norm nth_element pinv psi qr qz rcond repelems resize roundb " ...
                     "schur signbit sqrtm svd sylvester vec brighten im2double ind2gray " ...
                     "rgb2gray rgb2hsv hsv2rgb inpolygon rectint rotx lin2mu mu2lin flipdim " ...
                     "swapbytes nonzeros colperm lsqnonneg humps"]);
  tree = fileparts (fileparts (which ("perms")));
  for folder = {"elfun", "general", "linear-algebra", "polynomial", "set", "signal", "specfun", ...
                "special-matrix", "statistics"}
    names = [names, regexprep({dir(fullfile (tree, folder{1}, "*.m")).name}, '\.m$', "")];
  end

  impure = '^__|rnd$|^(rng|randi|condest|normest1|celldisp|polyout|freqz_plot|gallery)$';
  % On the host, some of the arguments below make these run for minutes, or print. The first output
  % of common_size is a status.
  left_out = {"common_size", "interp2", "interp3", "interpn", "mpoles", "pchip", "perms", "residue"};
  table = [__blazer_functions__(){:}];
  names = names(cellfun (@isempty, regexp (names, impure)));
  names = setdiff (names, [left_out, {table(! cellfun (@isempty, {table.group})).name}]);
end

function sets = argument_sets ()
  v = [3, 1, 4, 2];
  A = [4, 1, 2; 1, 5, 3; 2, 3, 6];
  sets = {};
  for convert = {@double, @single, @int32, @(x) x > 2, @(x) x + 1i * flip(x, 2)}
    [x, X] = deal (convert{1} (v), convert{1} (A));
    sets = [sets, {{x}, {X}, {x(1)}, {x, x}, {X, X}, {x, 2}, {1:4, x, 2}}];
  end
end

function value = on_host (value)
  if iscell (value)
    value = cellfun (@on_host, value, "UniformOutput", false);
  end
  value = gather (value);
end

function [ran, value] = try_call (name, args)
  [ran, value] = deal (true, []);
  try
    evalc ("value = feval (name, args{:});");
  catch
    ran = false;
  end
end

function compare_call (name, args, expected)
  is_array = cellfun (@(x) ! isequal (x, 2) && ! isequal (x, 1:4), args);
  args(is_array) = cellfun (@gpuArray, args(is_array), "UniformOutput", false);
  before = blazer.stats ();
  evalc ("actual = feval (name, args{:});");
  after = blazer.stats ();

  is_quiet = any (strcmp (name, {"int2str", "isdefinite", "isequaln", "num2str", "rat"}));
  is_announced = after.fallbacks > before.fallbacks;
  assert (is_quiet || is_announced || after.bytes_downloaded == before.bytes_downloaded, ...
          "it gathered without a word");
  is_array = (isnumeric (expected) || islogical (expected)) && ! issparse (expected);
  assert (isgpuarray (actual) || ! is_array || is_quiet, "the result is on the host");
  if is_array
    assert_same (gather (actual), full (expected), merge (is_announced, 0, 64));
  else
    assert (isequaln (on_host (actual), expected), "the results differ");
  end
end

function test_numeric_functions_give_the_hosts_results ()
  setenv ("BLAZER_FALLBACK", "quiet");
  % Octave's own would start makeinfo for every call that a function refuses.
  eval ("function print_usage (varargin), error ('usage'); end");
  restore = onCleanup (@() clear ("-f", "print_usage"));
  names = swept_names ();
  report = {};
  compared = {};
  for name = sampled (names, 12)
    for args = argument_sets ()
      [ran, expected] = try_call (name{1}, args{1});
      if ! ran
        continue;
      end
      compared(end + 1) = name;
      try
        compare_call (name{1}, args{1}, expected);
      catch failure
        report{end + 1} = sprintf ("%s of %d, %s: %s", name{1}, numel (args{1}), ...
                                   typeinfo (args{1}{1}), failure.message);
      end
    end
  end
  assert (isempty (report), "%d calls differ:\n%s", numel (report), ...
          sprintf ("  %s\n", report{1:min (end, 40)}));
  assert (numel (unique (compared)) > numel (sampled (names, 12)) / 2);
end

function test_an_unlisted_function_warns_once_and_is_counted ()
  code = {"x = gpuArray (1:3);", "y = perms (x); y = feval (@perms, x);", ...
          "z = cellfun ('polyreduce', {x}, 'UniformOutput', false);", "w = amd (gpuArray (1));", ...
          "assert (isgpuarray (y) && isgpuarray (z{1}) && blazer.stats ().fallbacks == 4);"};
  output = in_child (code, "BLAZER_FALLBACK", "warn");
  assert (regexp (output, '\w+(?= has no device version)', "match"), ...
          {"perms", "polyreduce", "amd"});
  assert (in_child (code, "BLAZER_FALLBACK", "quiet"), "");
  failure = assert_error (@() perms (gpuArray (1:3)), "perms.*BLAZER_FALLBACK");
  assert (failure.identifier, "blazer:unsupported");
end

function test_methods_survive_clear_all ()
  in_child ({"clear all; clear functions;", ...
             "assert (isgpuarray (perms (gpuArray (1:3))) && blazer.stats ().fallbacks == 1);", ...
             "assert (isgpuarray (randi (3, 'gpuArray')));"}, "BLAZER_FALLBACK", "quiet");
end

function test_the_users_functions_get_the_array_itself ()
  probe = @(name) sprintf ("function y = %s (x)\n y = class (x);\nend", name);
  [folder, remover] = scratch_folder ("own.m", probe ("own"), "perms.m", probe ("perms"), ...
                                      "polyreduce.m", probe ("polyreduce"), ...
                                      "mean.m", probe ("mean"));
  in_child ({"warning off Octave:shadowed-function", ["addpath ('" folder "');"], ...
             probe("residue"), "x = gpuArray (1:3);", ...
             "seen = {own(x), perms(x), polyreduce(x), residue(x), mean(x)};", ...
             "assert (unique (seen), {'gpuArray'});"});
end

function test_a_packages_functions_fall_back ()
  [folder, remover] = scratch_folder ("packinfo/DESCRIPTION", "Name: sample", "widened.m", ...
                                      "function y = widened (x)\n y = isa (x, 'single') + x;\nend");
  output = in_child ({["addpath ('" folder "');"], "y = widened (gpuArray (single (1:2)));", ...
                      "assert (isgpuarray (y)); assert (gather (y), single (2:3));"}, ...
                     "BLAZER_FALLBACK", "warn");
  assert (any (strfind (output, "widened has no device version")));
end

function test_loading_is_silent_and_opens_no_device ()
  code = sprintf ("addpath ('%s'); disp (sum (1:3));", fileparts (which ("gpuDevice")));
  assert (run_octave (code, {}, {"BLAZER_DEVICE=cuda:99"}), "6\n");
end

function test_octave_sees_its_own_functions ()
  code = {"disp ([nargin('randi'), nargin('nchoosek'), exist('perms'), exist('randi')])", ...
          "which perms randi sum amd", "path (path ());", "disp (func2str (@perms))"};
  assert (in_child (code), run_octave (code, {}, {}));
end

function text = date_of (day)
  text = datestr (double (day));
end

function test_text_functions_give_host_results ()
  h = single ([1.5, 20; 3, 4]);
  for f = {@num2str, @mat2str, @int2str, @disp, @jsonencode, @(x) sprintf("%g,", x), ...
           @(x) jsonencode(struct ("a", {{x}})), @(x) blanks(x(2)), @(x) date_of(x(2)), ...
           @(x) dec2bin(x(2)), @(x) char(x(1, 2) + 50), @(x) strcmp(x, "a"), ...
           @(x) size(cell (x(2), 1)), @(x) evalc("fprintf ('%g', x); fdisp (stdout, x)")}
    assert (f{1} (gpuArray (h)), f{1} (h));
  end
  failure = assert_error (@() error ("my:id", "got %d", gpuArray (7)), "got 7");
  assert (failure.identifier, "my:id");
  assert (gpuArray (h), h);
  assert (h, gpuArray (h) + 1e-3, gpuArray (0.01));
  assert (struct ("a", {{gpuArray(h)}}), struct ("a", {{h}}));
  assert_error (@() assert (gpuArray (h), h + 1), "ASSERT errors");
  assert_error (@() assert (gpuArray (h) > 2), "failed");
  assert (toc (gpuArray (tic ())) >= 0);
end

function test_printing_downloads_once ()
  x = gpuArray (magic (4));
  s.x = x;
  for statement = {"x", "disp (x)", "display (x)", "s", "{x}"}
    before = blazer.stats ().bytes_downloaded;
    evalc (statement{1});
    assert (blazer.stats ().bytes_downloaded - before, sizeof (x));
  end
end

function test_files_are_written ()
  [folder, remover] = scratch_folder ();
  h = uint8 (magic (4));
  name = fullfile (folder, "values");
  file = fopen (name, "w+");
  assert (fwrite (file, gpuArray (h), "uint8"), 16);
  frewind (file);
  assert (fread (file, gpuArray ([4, 4]), "uint8=>uint8"), h);
  fclose (file);
  dlmwrite (name, gpuArray (h));
  assert (dlmread (name), double (h));
  imwrite (gpuArray (h), [name ".png"]);
  assert (imread ([name ".png"]), h);
  audiowrite ([name ".wav"], gpuArray ([0; 0.5]), 8000);
  assert (audioread ([name ".wav"]), [0; 0.5], 1e-4);
end

function test_plots_hold_host_values ()
  output = in_child ({"warning off Octave:gnuplot-graphics", "graphics_toolkit gnuplot", ...
                      "figure ('visible', 'off');", "x = gpuArray ([1 2 4]); A = x' .* x;", ...
                      "line = plot (x, 2 * x); set (line, 'xdata', -x); xlim (x(1:2));", ...
                      "assert (get (line, {'xdata', 'ydata'}), {-[1 2 4], [2 4 8]});", ...
                      "assert (get (imagesc (A), 'cdata'), gather (A));", ...
                      "assert (get (surf (A), 'zdata'), gather (A));", ...
                      "hist (x); bar (x); scatter (x, x); contour (A); title (num2str (x));"}, ...
                     "BLAZER_FALLBACK", "error");
  assert (isempty (strfind (output, "device version")));
end
