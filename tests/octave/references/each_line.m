function out = each_line (f, x, dims = [])
  % F, from a column to a column of a fixed length, applied to each line of X. A line runs over all
  % of DIMS, and its result lies along the first. By default DIMS is as for sum.
  if isempty (dims)
    dims = merge (isequal (size (x), [0 0]), [1 2], [find(size (x) != 1), 1](1));
  end
  sizes = [size(x), ones(1, max (dims) - ndims (x))];
  order = [dims, setdiff(1:numel (sizes), dims)];
  lines = reshape (permute (x, order), prod (sizes(dims)), prod (sizes(order(numel (dims) + 1:end))));
  results = arrayfun (@(k) f (lines(:, k))(:), 1:columns (lines), "UniformOutput", false);
  if isempty (results)
    results = {f(cast (ones (rows (lines), 1), class (x)))(:)(:, [])};
  end
  out = [results{:}];
  sizes(dims) = [rows(out), ones(1, numel (dims) - 1)];
  out = ipermute (reshape (out, sizes(order)), order);
end
