function [y, order] = host_sort (x, dim, varargin)
  % MATLAB's sort along DIM, which is [] for the default. The options are host_row_order's.
  if isempty (dim)
    dim = [find(size (x) != 1, 1), 1](1);
  end
  front = [dim, 1:dim - 1, dim + 1:max(dim, ndims (x))];
  y = permute (x, front);
  order = zeros (size (y));
  for line = 1:columns (y(:, :))
    order(:, line) = host_row_order (y(:, line), varargin{:});
    y(:, line) = y(order(:, line), line);
  end
  y = ipermute (y, front);
  order = ipermute (order, front);
end
