function y = private_cube (x)
  y = x * x * x;
end
