% Times three unchanged workloads on distributed arrays. Run it under mpirun:
%
%   mpirun -n 2 octave-cli -q --path build/octave bench/run_distributed.m [--gpu-sizes] [NAME ...]
%
% A time is the median ms of one call after the first, until the slowest worker is done.
% bench/scaling compares numbers of workers. The tests check these workloads' results.
1;

function [time, bytes] = time_calls (f, outputs, inputs)
  device = gpuDevice ();
  wait (device);
  for call = 1:8
    results = cell (1, outputs);
    spmdBarrier ();
    sent = blazer.stats ().bytes_sent;
    started = tic ();
    [results{:}] = f (inputs{:});
    wait (device);
    own = [1e3 * toc(started), blazer.stats().bytes_sent - sent];
    most(call, :) = spmdReduce (@max, own);
  end
  time = median (most(2:end, 1));
  bytes = most(end, 2);
end

function report (name, f, outputs, make_inputs)
  names = setdiff (argv (), "--gpu-sizes");
  if ! isempty (names) && ! any (strcmp (name, names))
    return;
  end
  [time, bytes] = time_calls (f, outputs, make_inputs ());
  if spmdIndex () == 1
    printf ("%-15s %7d %10.3f %12d\n", name, spmdSize (), time, bytes);
  end
end

function inputs = market_in_place (count)
  ranges = {[5 30], [1 100], [.01 .05], [.1 .5], [.25 10]};
  inputs = cellfun (@(r) {r(1) + diff(r) * rand(count, 1, "gpuArray")}, ranges);
end

addpath (fullfile (fileparts (mfilename ("fullpath")), "workloads"));
on_gpu = any (strcmp (argv (), "--gpu-sizes"));
big = merge (on_gpu, 2^26, 2^23);
side = merge (on_gpu, 8192, 2048);

gpurng (0, "Philox");
blazer.distribute ("on");
if spmdIndex () == 1
  printf ("%-15s %7s %10s %12s\n", "workload", "workers", "ms", "bytes sent");
end
report ("blackscholes64", @blackscholes, 2, @() market_in_place (big));
report ("montecarlo", @montecarlo, 1, @() {4 * big, true});
report ("heat", @heat, 1, @() {rand(side, "single", "gpuArray")});
% Columns as long, but so few that the time is that of exchanging them.
report ("heat_exchange", @heat, 1, @() {blazer.distribute(rand (side, 4 * spmdSize (), "single"))});
