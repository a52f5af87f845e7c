function x = nan_to (x, value)
  x(isnan (x)) = cast (value, class (x));
end
