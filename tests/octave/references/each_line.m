function out = each_line (f, x, dims = [])
  % F, from a column to a column of a fixed length, applied to each line of X. A line runs over all
  % of DIMS, and its result lies along the first. By default DIMS is as for sum.
  if isempty (dims)
    dims = merge (ndims (x) == 2 && ! any (size (x)), [1 2], [find(size (x) != 1), 1](1));
  end
  sizes = [size(x), ones(1, max (dims) - ndims (x))];
  others = 1:numel (sizes);
  others(dims) = [];
  lines = reshape (permute (x, [dims, others]), prod (sizes(dims)), prod (sizes(others)));
  if columns (lines) == 0
    out = f (cast (ones (rows (lines), 1), class (x)))(:)(:, []);
  else
    results = cellfun (f, num2cell (lines, 1), "UniformOutput", false);
    out = reshape ([results{:}], [], columns (lines));
  end
  sizes(dims) = [rows(out), ones(1, numel (dims) - 1)];
  out = ipermute (reshape (out, sizes([dims, others])), [dims, others]);
end
