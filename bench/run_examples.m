% Times the functions of examples/arrayfun, compiled and by the host's arrayfun.
%
%   octave-cli -q --path build/octave bench/run_examples.m
%
% The host would take hours, so it runs an even sample of the elements, and its time is scaled up.
1;

function milliseconds = time_on_device (f, inputs, outputs)
  device = gpuDevice ();
  inputs = cellfun (@gpuArray, inputs, "UniformOutput", false);
  wait (device);
  for turn = 1:4
    results = cell (1, outputs);
    started = tic ();
    [results{:}] = arrayfun (f, inputs{:});
    wait (device);
    times(turn) = 1e3 * toc (started);
  end
  milliseconds = median (times(2:end));
end

function milliseconds = time_on_host (f, inputs, outputs, count)
  total = numel (inputs{1});
  picked = mod ((1:count) * 618034, total) + 1;
  inputs = cellfun (@(x) x(picked), inputs, "UniformOutput", false);
  results = cell (1, outputs);
  started = tic ();
  [results{:}] = arrayfun (f, inputs{:});
  milliseconds = 1e3 * toc (started) * total / count;
end

addpath (fullfile (fileparts (mfilename ("fullpath")), "..", "examples", "arrayfun"));
[x, y] = meshgrid (linspace (-2.1, 0.7, 1000), linspace (1.4, -1.4, 1000));
[r, c] = ndgrid (1:1000);
grid = rand (1000) < 0.3;
[~, option] = barrier_option (1);
starts = linspace (1, 1.1, 1e6);

% A name, the function, its inputs, the number of outputs, and the size of the host's sample.
examples = {"mandelbrot", @(x, y) escape_time (x, y, 500), {x, y}, 1, 1000
            "life", @(r, c) life_rule (grid, r, c), {r, c}, 1, 10000
            "lorenz", @(x) lorenz_end (x, 1, 1, 0.01, 100), {starts}, 3, 50
            "barrier", @(price) barrier_payoff (price, option), {100 * starts}, 1, 500};

printf ("%s\n%-12s %10s %12s %9s\n", gpuDevice ().Name, "example", "Blazer ms", "Octave ms", ...
        "speed-up");
for example = examples'
  [name, f, inputs, outputs, count] = example{:};
  compiled = time_on_device (f, inputs, outputs);
  interpreted = time_on_host (f, inputs, outputs, count);
  printf ("%-12s %10.2f %12.0f %9.0f\n", name, compiled, interpreted, interpreted / compiled);
end
