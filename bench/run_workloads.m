% Times the workloads on the current device and in plain Octave, and checks that they agree.
%
%   run_workloads.m [--gpu-sizes | --cpu-sizes] [--no-host] [NAME ...]
%
% The sizes follow the device unless they are given. --no-host skips plain Octave, and with it all
% checks but montecarlo's. Times are the median ms of one synchronised call after the first, with
% the inputs already on the device.
1;

function table = workload_table (big, side)
  u = @(varargin) rand (varargin{:}, "single");
  half = side / 2;
  % name, function, outputs, inputs, tolerance relative to the largest value
  rows = {
    "blackscholes32", @blackscholes, 2, @() market (big, "single"), 1e-5
    "blackscholes64", @blackscholes, 2, @() market (big, "double"), 1e-13
    "harmonics", @harmonics, 1, @() {u(1, half, half), single(1:16)'}, 1e-6
    "heat", @heat, 1, @() {u(side, side)}, 0
    "nbody", @nbody, 3, @() {u(2 * side, 1), u(2 * side, 1), u(2 * side, 1)}, 1e-4
    "montecarlo", @(x) montecarlo (4 * big, isgpuarray (x)), 1, @() {0}, 5 * 1.7 / sqrt(4 * big)
    "small", @small, 1, @() {rand(1000, 1)}, 1e-12
  };
  table = cell2struct (rows, {"name", "run", "outputs", "make", "tolerance"}, 2)';
end

function price = montecarlo_closed_form ()
  % Undiscounted, and the drift of 0.03 is a rate of 0.05 less half the variance.
  price = exp (0.05) * blackscholes (100, 105, 0.05, 0.2, 1);
end

function [timing, results] = time_calls (workload, inputs, synchronise)
  times = [];
  synchronise ();
  launches = blazer.stats ().launches;
  while numel (times) < 2 || (numel (times) < 12 && sum (times(2:end)) < 1)
    results = cell (1, workload.outputs);
    started = tic ();
    [results{:}] = workload.run (inputs{:});
    synchronise ();
    times(end+1) = 1e3 * toc (started);
  end
  timing = struct ("median", median (times(2:end)), "first", times(1),
                   "kernels", (blazer.stats ().launches - launches) / numel (times));
end

function difference = relative_difference (results, expected)
  difference = 0;
  for k = 1:numel (expected)
    gap = abs (gather (results{k})(:) - expected{k}(:));
    gap(isnan (gap)) = Inf;
    difference = max (difference, double (max (gap) / max (abs (expected{k}(:)))));
  end
end

function [speedup, agrees] = measure (workload, device, with_host)
  inputs = workload.make ();
  [timing, results] = time_calls (workload, cellfun (@gpuArray, inputs, "UniformOutput", false),
                                  @() wait (device));
  host = struct ("median", NaN);
  expected = {};
  if with_host
    [host, expected] = time_calls (workload, inputs, @() []);
  end
  if strcmp (workload.name, "montecarlo")
    expected = {montecarlo_closed_form()};
  end

  difference = merge (isempty (expected), NaN, relative_difference (results, expected));
  speedup = host.median / timing.median;
  agrees = ! (difference > workload.tolerance);
  printf ("%-15s %10.3f %9.0f %8d %11.1f %9.1f %11.1e%s\n", workload.name, timing.median,
          timing.first, timing.kernels, host.median, speedup, difference,
          merge (agrees, "", "  WRONG"));
  fflush (stdout);
end

addpath (fullfile (fileparts (mfilename ("fullpath")), "workloads"));
flags = argv ()(startsWith (argv (), "--"));
names = setdiff (argv (), flags);
device = gpuDevice ();
is_gpu = ! strcmp (device.Backend, "cpu") && device.MultiprocessorCount > nproc ();
if any (strcmp (flags, "--gpu-sizes")) || (is_gpu && ! any (strcmp (flags, "--cpu-sizes")))
  table = workload_table (2^26, 8192);
else
  table = workload_table (2^23, 2048);
end
unknown = [setdiff(names, {table.name})(:); ...
           setdiff(flags, {"--gpu-sizes", "--cpu-sizes", "--no-host"})(:)];
if ! isempty (unknown)
  error ("unknown workload or option '%s'", unknown{1});
elseif ! isempty (names)
  table = table(ismember ({table.name}, names));
end

rand ("state", 1);
gpurng (0, "Philox");
printf ("%s: %s\n", device.Device, device.Name);
printf ("%-15s %10s %9s %8s %11s %9s %11s\n", "workload", "Blazer ms", "first ms", "kernels",
        "Octave ms", "speed-up", "difference");
with_host = ! any (strcmp (flags, "--no-host"));
[speedups, agreed] = arrayfun (@(workload) measure (workload, device, with_host), table);
large = ! strcmp ({table.name}, "small");
if with_host && any (large)
  printf ("geometric mean of the speed-ups, without small: %.1f\n",
          exp (mean (log (speedups(large)))));
end
exit (! all (agreed));
