function x = small (x)
  % Many steps on a short array, where the cost of each operation shows.
  for step = 1:1000, x = x + 0.01 * sin (x) .* (1 - x .* x); end
end
