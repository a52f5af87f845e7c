function x = inf_to (x, value)
  x(isinf (x)) = cast (value, class (x));
end
