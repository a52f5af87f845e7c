function x = tamed (x)
  % With ones for NaN and for large values, which would swamp every term of a transform.
  x(! (abs (double (x)) < 100)) = cast (1, class (x));
end
