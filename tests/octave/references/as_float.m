function x = as_float (x)
  % Integers and logicals become doubles.
  if ! isfloat (x)
    x = double (x);
  end
end
