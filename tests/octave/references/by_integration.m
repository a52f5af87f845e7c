function p = by_integration (density, from, to)
  % The integral of DENSITY between each pair of limits, in their class; 0 if they are reversed.
  [~, low, high] = common_size (double (from), double (to));
  area = @(a, b) quadcc (density, a, max (a, b), [1e-15, 1e-13]);
  p = cast (arrayfun (area, low, high), class (from(1:0)(:) + to(1:0)(:)));
end
