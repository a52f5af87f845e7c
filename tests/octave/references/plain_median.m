function m = plain_median (line)
  % MATLAB's median of a column, which keeps the class and is NaN for no elements.
  n = numel (line);
  if n == 0 || any (isnan (line))
    m = cast (NaN, class (line));
  else
    middle = sort (line)([floor((n + 1) / 2), ceil((n + 1) / 2)]);
    m = cast (sum (as_float (middle)) / 2, class (line));
  end
end
