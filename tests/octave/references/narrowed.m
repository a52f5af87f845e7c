function x = narrowed (x)
  % Limits integers to what a reference can work out exactly in doubles.
  if isinteger (x)
    x = max (min (x, 1e6), -1e6);
  end
end
