function out = each_pair (f, x, y)
  % F of each column of X with each column of Y.
  [x, y] = deal (as_float (x), as_float (y));
  out = zeros (columns (x), columns (y), class (x));
  for i = 1:columns (x)
    for j = 1:columns (y)
      out(i, j) = f (x(:, i), y(:, j));
    end
  end
end
