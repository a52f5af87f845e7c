function q = plain_quantile (line, p)
  % MATLAB's quantiles of a column: its k-th least number stands at (k - 0.5) / n.
  sorted = sort (as_float (line(! isnan (line))));
  n = numel (sorted);
  q = NaN (size (p), class (sorted));
  for k = 1:numel (p) * (n > 0)
    place = min (max (n * p(k) + 0.5, 1), n);
    share = place - floor (place);
    q(k) = sorted(floor (place));
    if share > 0 && sorted(ceil (place)) != q(k)
      q(k) = (1 - share) * q(k) + share * sorted(ceil (place));
    end
  end
  if isinteger (line)
    q = cast (q, class (line));
  end
end
