function y = two_figures (x)
  % X to two significant digits, for parts from 0.1 to below 10 in size.
  if iscomplex (x)
    y = complex (two_figures (real (x)), two_figures (imag (x)));
  else
    scale = merge (abs (x) < 1, 100, 10);
    y = round (x .* scale) ./ scale;
  end
end
