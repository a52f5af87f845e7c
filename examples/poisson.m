% Solves Poisson's equation, -(u_xx + u_yy) = f, on the unit square with u = 0 on its edge, by pcg:
% on the device, and then with the same code in plain Octave. That would take minutes, so it stops
% after 100 iterations. The grid has a million unknowns, unless `side` is set beforehand.
1;

function [u, pace] = solve_poisson (side, place, most_iterations, label)
  h = 1 / (side + 1);
  second_difference = spdiags (place (ones (side, 1) * [-1, 2, -1] / h^2), -1:1, side, side);
  A = kron (speye (side), second_difference) + kron (second_difference, speye (side));

  % A source and a sink.
  x = place (h * (1:side));
  y = x';
  f = exp (-80 * ((x - 0.3) .^ 2 + (y - 0.4) .^ 2)) ...
      - exp (-200 * ((x - 0.7) .^ 2 + (y - 0.8) .^ 2));

  started = tic ();
  [u, flag, residual, ~, history] = pcg (A, f(:), 1e-8, most_iterations);
  u = reshape (gather (u), side, side);
  seconds = toc (started);
  iterations = numel (history) - 1;
  pace = seconds / iterations;
  printf ("%-18s %8.3f s: flag %d after %d iterations, relative residual %.1e\n", label, ...
          seconds, flag, iterations, residual);
  fflush (stdout);
end

if ! exist ("side", "var")
  side = 1000;
end
printf ("%d unknowns, on %s\n", side^2, gpuDevice ().Name);
solve_poisson (side, @gpuArray, 10 * side, "device, first run");
[u, device_pace] = solve_poisson (side, @gpuArray, 10 * side, "device");
[host_u, host_pace] = solve_poisson (side, @(x) x, 100, "plain Octave");
printf ("An iteration takes %.3g ms on the device and %.3g ms in plain Octave.\n", ...
        1e3 * device_pace, 1e3 * host_pace);
