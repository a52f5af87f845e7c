function [ax, ay, az] = nbody (x, y, z)
  % Softened inverse-square forces between all pairs of points.
  dx = x' - x; dy = y' - y; dz = z' - z;
  r = dx .* dx + dy .* dy + dz .* dz + 0.01;
  w = 1 ./ (r .* sqrt (r));
  ax = sum (dx .* w); ay = sum (dy .* w); az = sum (dz .* w);
end
