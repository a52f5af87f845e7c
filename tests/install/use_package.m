% The life of the installed Octave package, from pkg load to pkg uninstall.
1;

function check_that_octave_works ()
  assert (sort ([3 1 2]) * ones (3, 1), 6);
  assert (arrayfun (@(x) x + 1, 1:2), [2 3]);
  assert (cellfun ("abs", {-1, 2}), [1 2]);
  assert (isempty (strfind (version ("-release"), "2024")));
  assert (ischar (get_help_text ("sum")));

  file = tempname ();
  saved = magic (3);
  save (file, "saved");
  assert (load (file).saved, saved);
  unlink (file);

  folder = tempname ();
  mkdir (folder);
  addpath (folder);
  rmpath (folder);
  rmdir (folder);
end

% Each back end opens a library of its own, and the CPU's starts threads too.
function state = process_state ()
  libraries = regexp (fileread ("/proc/self/maps"), 'lib(cuda|OpenCL|nvrtc)\.so', "match");
  state = {unique(libraries), numel(dir ("/proc/self/task"))};
end

before = process_state ();
assert (evalc ("pkg load blazer"), "");
assert (process_state (), before);
assert (gpuDeviceCount () > 0 && ! isequal (process_state (), before));

described = pkg ("describe", "-verbose", "blazer"){1};
listed = cellfun (@(part) part.functions, described.provides, "UniformOutput", false);
assert (all (ismember ({"gpuArray", "gather", "sum"}, [listed{:}])));

% The package's own functions are no strangers, whose arguments would be gathered.
G = gpuArray ([4 9]);
fallbacks = blazer.stats ().fallbacks;
assert (gputimeit (@() sqrt (G)) > 0);
assert (gpuDevice (gpuArray (gpuDevice ().Index)).Index, gpuDevice ().Index);
assert (blazer.stats ().fallbacks, fallbacks);
assert (! isempty (strfind (evalc ("blazer.doctor ();"), "The current device is")));

G = gpuArray ([4 9]);
blazer.compat ();
assert (evalc ("pkg unload blazer"), "");
assert (exist ("gpuDevice"), 0);
check_that_octave_works ();
assert (gather (sqrt (G)), [2 3]);

assert (evalc ("pkg load blazer"), "");
assert (gather (G + gpuDeviceCount ()) - gpuDeviceCount (), [4 9]);
wait (gpuDevice ());

pkg uninstall -local blazer
assert (isempty (pkg ("list", "blazer")));
check_that_octave_works ();
assert (gather (G + 1), [5 10]);
clear all
assert (sum (1:3), 6);
