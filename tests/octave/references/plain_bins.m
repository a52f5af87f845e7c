function bins = plain_bins (x, edges, side = "left")
  % The bin of each element, or 0. The outer edges belong to their bins.
  bins = zeros (size (x));
  last = numel (edges) - 1;
  for k = 1:last
    above = x > edges(k) | (x == edges(k) & (k == 1 || strcmp (side, "left")));
    below = x < edges(k + 1) | (x == edges(k + 1) & (k == last || strcmp (side, "right")));
    bins(above & below) = k;
  end
end
