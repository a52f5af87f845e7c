function h = harmonics (m, n)
  % The harmonics of orders n, a column, of a 1-by-X-by-Y field.
  h = m .* cos (n .* m);
end
