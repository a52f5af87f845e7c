function x = finite_only (x)
  % X with 1 for NaN and Inf.
  x(! isfinite (x)) = 1;
end
