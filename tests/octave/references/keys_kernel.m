function w = keys_kernel (x)
  % Of cubic convolution.
  x = abs (x);
  w = (x <= 1) .* polyval ([1.5, -2.5, 0, 1], x) ...
      + (x > 1 & x < 2) .* polyval ([-0.5, 2.5, -4, 2], x);
end
