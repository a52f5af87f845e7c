function x = floating (x)
  % X in the class that a floating-point function works in.
  if ! isfloat (x)
    x = double (x);
  end
end
