function r = plain_xcorr (x, y, most = [], scaling = "none")
  % By sums at each lag. With Y = [], of every pair of X's columns.
  assert (ismatrix (x) && ! isempty (x) && (isempty (y) || (isvector (x) && isvector (y))));
  is_row = isrow (x) && ! isscalar (x);
  x = floating (merge (isvector (x), x(:), x));
  y = floating (merge (isempty (y), x, y(:)));
  n = max (rows (x), rows (y));
  [x, y] = deal (postpad (x, n, 0, 1), postpad (y, n, 0, 1));
  if isempty (most), most = n - 1; end

  r = zeros (2 * most + 1, columns (x) ^ 2, class (x(1) * y(1)));
  for lag = max (-most, 1 - n):min (most, n - 1)
    at = max (1, 1 - lag):min (n, n - lag);
    sums = y(at, :)' * x(at + lag, :);
    switch scaling
      case "biased"
        sums /= n;
      case "unbiased"
        sums /= numel (at);
      case "normalized"
        sums ./= sqrt (sumsq (y, 1)' * sumsq (x, 1));
    end
    r(most + 1 + lag, :) = sums(:);
  end
  if is_row, r = r.'; end
end
