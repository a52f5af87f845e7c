function windows = plain_windows (x, mask, boundary)
  % The neighbours of each element of X that MASK names, along a fifth dimension.
  reach = size (mask) - 1;
  padded = plain_continued (x, floor (reach / 2), ceil (reach / 2), boundary);
  [i, j, k] = ind2sub (size (mask), find (mask(:)));
  span = @(first, d) first:first + size (x, d) - 1;
  shifts = arrayfun (@(i, j, k) padded(span (i, 1), span (j, 2), span (k, 3), :), i, j, k, ...
                     "UniformOutput", false);
  windows = cat (5, shifts{:});
end
