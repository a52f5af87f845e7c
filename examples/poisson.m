% Solves Poisson's equation, -(u_xx + u_yy) = f, on the unit square with u = 0 on its edge, by pcg:
% on the device, and then with the same code in plain Octave, which takes about a minute.
% The grid has a million unknowns, unless `side` is set beforehand.
1;

function [u, seconds] = solve_poisson (side, place, label)
  h = 1 / (side + 1);
  second_difference = spdiags (place (ones (side, 1) * [-1, 2, -1] / h^2), -1:1, side, side);
  A = kron (speye (side), second_difference) + kron (second_difference, speye (side));

  % A source and a sink.
  x = place (h * (1:side));
  y = x';
  f = exp (-80 * ((x - 0.3) .^ 2 + (y - 0.4) .^ 2)) ...
      - exp (-200 * ((x - 0.7) .^ 2 + (y - 0.8) .^ 2));

  started = tic ();
  [u, flag, residual, iterations] = pcg (A, f(:), 1e-8, 10 * side);
  u = reshape (gather (u), side, side);
  seconds = toc (started);
  printf ("%-22s %8.3f s: flag %d after %d iterations, relative residual %.1e\n", label, ...
          seconds, flag, iterations, residual);
  fflush (stdout);
end

if ! exist ("side", "var")
  side = 1000;
end
printf ("%d unknowns, on %s\n", side^2, gpuDevice ().Name);
solve_poisson (side, @gpuArray, "device, first run");
[u, device_time] = solve_poisson (side, @gpuArray, "device");
[host_u, host_time] = solve_poisson (side, @(x) x, "plain Octave");
printf ("%.0f times as fast; the solutions differ by %.1e of their size\n", ...
        host_time / device_time, norm (u - host_u, "fro") / norm (host_u, "fro"));
