function tests = arrayfun_example_suite ()
  % The programs of examples/arrayfun, against the host's arrayfun.
  tests = localfunctions ();
end

function test_mandelbrot ()
  file = [tempname() ".png"];
  counts = gather (mandelbrot (15, file));
  cleanup = onCleanup (@() unlink (file));
  [x, y] = meshgrid (gather (gpuArray.linspace (-2.1, 0.7, 15)), ...
                     gather (gpuArray.linspace (1.4, -1.4, 15)));
  assert (counts, arrayfun (@(x, y) escape_time (x, y, 500), x, y));
  assert (imread (file), uint8 (255 * log (counts) / log (500) .* (counts < 500)));
end

function test_game_of_life ()
  rand ("state", 1);
  start = rand (12, 9) < 0.4;
  [r, c] = ndgrid (1:12, 1:9);
  grid = start;
  for generation = 1:4
    grid = arrayfun (@(row, column) life_rule (grid, row, column), r, c);
  end
  assert (gather (game_of_life (start, 4)), grid);

  glider = false (20);
  glider(1:3, 1:3) = [0, 1, 0; 0, 0, 1; 1, 1, 1];
  assert (gather (game_of_life (glider, 84)), circshift (glider, [1, 1]));
end

function test_lorenz ()
  [x, y, z] = lorenz_cloud (5, 50);
  [p, q, r] = arrayfun (@(x) lorenz_end (x, 1, 1, 0.01, 50), 1 + linspace (0, 0.1, 5));
  assert (gather ([x; y; z]), [p; q; r], -1e-13);
end

function test_barrier_option ()
  gpurng (1);
  randn ("state", 1);
  [price, option] = barrier_option (1e5);
  gpurng ("default");
  payoffs = arrayfun (@(start) barrier_payoff (start, option), 100 * ones (1, 500));
  assert (price, mean (payoffs), 4 * std (payoffs) / sqrt (500));

  % The same paths as whole arrays, which is quick enough for a tight bound.
  steps = (0.03 - 0.02) / 100 + 0.02 * randn (100, 5e4);
  paths = 100 * exp (cumsum (steps));
  payoffs = max (paths(end, :) - 100, 0) .* all (paths < 130) * exp (-0.03);
  assert (price, mean (payoffs), 5 * std (payoffs) / sqrt (5e4));

  option.volatility = 0;
  like_arrayfun (@(start) barrier_payoff (start, option), [90, 110, 128], 1, 1000);
end
