% Times the workloads on the current device and in plain Octave, and checks that they agree.
%
%   run_workloads.m [--gpu-sizes | --cpu-sizes] [--no-host] [NAME ...]
%
% The sizes follow the device unless they are given. --no-host skips plain Octave, and with it all
% checks but montecarlo's and qr's. Times are the median ms of one synchronised call after the
% first, with the inputs already on the device.
1;

function table = workload_table (big, side)
  u = @(varargin) rand (varargin{:}, "single");
  half = side / 2;
  order = merge (side > 2048, 5500, 1500);
  % name, function, outputs, inputs, tolerance relative to the largest value
  rows = {
    "blackscholes32", @blackscholes, 2, @() market (big, "single"), 1e-5
    "blackscholes64", @blackscholes, 2, @() market (big, "double"), 1e-13
    "sinloop", @sinloop, 1, @() {rand(big, 1)}, 1e-13
    "harmonics", @harmonics, 1, @() {u(1, half, half), single(1:16)'}, 1e-6
    "heat", @heat, 1, @() {u(side, side)}, 0
    "nbody", @nbody, 3, @() {u(2 * side, 1), u(2 * side, 1), u(2 * side, 1)}, 1e-4
    "montecarlo", @(x) montecarlo (4 * big, isgpuarray (x)), 1, @() {0}, 5 * 1.7 / sqrt(4 * big)
    "conv2", @(a, k) conv2 (a, k, "same"), 1, @() {u(half, half), u(15, 15)}, 1e-5
    "lucy", @lucy, 1, @() {0.5 + u(half, half) / 2, box_transfer(half)}, 1e-4
    "small", @small, 1, @() {rand(1000, 1)}, 1e-12
    "fft", @(x) fft (x), 1, @() {complex(u(big / 4, 1), u(big / 4, 1))}, 1e-6
    "qr", @qr, 2, @() {u(order, order)}, 1e-4
    "matmul64", @(a) a * a, 1, @() {rand(side)}, 1e-13
  };
  table = cell2struct (rows, {"name", "run", "outputs", "make", "tolerance"}, 2)';
end

function H = box_transfer (side)
  % Made on the device, as a program would make it.
  H = fft2 (gpuArray (ones (9, "single") / 81), side, side);
end

function price = montecarlo_closed_form ()
  % Undiscounted, and the drift of 0.03 is a rate of 0.05 less half the variance.
  price = exp (0.05) * blackscholes (100, 105, 0.05, 0.2, 1);
end

function [found, expected] = qr_identities (A, Q, R)
  % Right factors may differ, even in sign. Q R = A and Q' Q = I are tried on a few vectors.
  probes = randn (columns (A), 4, "single");
  found = {Q * (triu(R) * probes), Q' * (Q * probes)};
  expected = {A * probes, probes};
end

function run = time_calls (f, inputs, outputs, device)
  % DEVICE is [] for the host.
  on_device = ! isempty (device);
  times = [];
  if on_device, wait (device); end
  launches = blazer.stats ().launches;
  while numel (times) < 2 || (numel (times) < 12 && sum (times(2:end)) < 1e3)
    results = cell (1, outputs);
    started = tic ();
    [results{:}] = f (inputs{:});
    if on_device, wait (device); end
    times(end+1) = 1e3 * toc (started);
  end
  run.median = median (times(2:end));
  run.first = times(1);
  run.kernels = (blazer.stats ().launches - launches) / numel (times);
  run.results = cellfun (@gather, results, "UniformOutput", false);
end

function run = time_on_device (workload, device)
  inputs = workload.make ();
  on_device = cellfun (@gpuArray, inputs, "UniformOutput", false);
  run = time_calls (workload.run, on_device, workload.outputs, device);
  run.inputs = cellfun (@gather, inputs, "UniformOutput", false);
end

function difference = relative_difference (results, expected)
  difference = 0;
  for k = 1:numel (expected)
    gap = abs (results{k}(:) - expected{k}(:));
    gap(isnan (gap)) = Inf;
    difference = max (difference, double (max (gap) / max (abs (expected{k}(:)))));
  end
end

function [speedup, agrees] = compare (workload, run, with_host)
  host = struct ("median", NaN, "results", {{}});
  if with_host
    host = time_calls (workload.run, run.inputs, workload.outputs, []);
  end
  expected = host.results;
  if strcmp (workload.name, "montecarlo")
    expected = {montecarlo_closed_form()};
  elseif strcmp (workload.name, "qr")
    [run.results, expected] = qr_identities (run.inputs{1}, run.results{:});
  end

  difference = merge (isempty (expected), NaN, relative_difference (run.results, expected));
  speedup = host.median / run.median;
  agrees = ! (difference > workload.tolerance);
  printf ("%-15s %10.3f %9.0f %8d %11.1f %9.1f %11.1e%s\n", workload.name, run.median,
          run.first, run.kernels, host.median, speedup, difference,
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
% The device goes first throughout: a GPU lowers its clocks while the host has its long turns.
runs = arrayfun (@(workload) time_on_device (workload, device), table);
[speedups, agreed] = arrayfun (@(workload, run) compare (workload, run, with_host), table, runs);
large = ! ismember ({table.name}, {"small", "fft", "qr", "matmul64", "sort"});
if with_host && any (large)
  printf ("geometric mean of the speed-ups, without small and the library calls: %.1f\n",
          exp (mean (log (speedups(large)))));
end
exit (! all (agreed));
