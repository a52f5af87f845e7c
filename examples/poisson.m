function [u, seconds] = poisson (n = 1000, place = @gpuArray)
  % Solves Poisson's equation, -(u_xx + u_yy) = f, on the unit square with u = 0 on its edge, by pcg
  % on a grid of N by N points. The default has a million unknowns.
  %
  %   poisson ();                 % on the device
  %   poisson (1000, @(x) x);     % in plain Octave
  h = 1 / (n + 1);
  second_difference = spdiags (place (ones (n, 1) * [-1, 2, -1] / h^2), -1:1, n, n);
  A = kron (speye (n), second_difference) + kron (second_difference, speye (n));

  % A source and a sink.
  x = place (h * (1:n));
  y = x';
  f = exp (-80 * ((x - 0.3) .^ 2 + (y - 0.4) .^ 2)) - exp (-200 * ((x - 0.7) .^ 2 + (y - 0.8) .^ 2));

  started = tic ();
  [u, flag, residual, iterations] = pcg (A, f(:), 1e-8, 10 * n);
  u = reshape (gather (u), n, n);
  seconds = toc (started);
  printf ("%d unknowns: flag %d after %d iterations, relative residual %.1e, in %.3f s\n", ...
          n^2, flag, iterations, residual, seconds);
end
