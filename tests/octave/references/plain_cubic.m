function y = plain_cubic (v, places)
  % Cubic convolution of V's columns, each continued by the parabolas through its ends.
  v = [[3, -3, 1] * v(1:3, :); v; [1, -3, 3] * v(end - 2:end, :)];
  y = keys_kernel (places(:) - (0:rows (v) - 1)) * v;
end
