function out = each_page (f, varargin)
  % F of each page of the arguments, whose dimensions beyond the second expand.
  pages = 0;
  for x = varargin
    pages = pages + zeros ([1, 1, size(x{1})(3:end)]);
  end
  for k = 1:numel (varargin)
    varargin{k} = varargin{k} + zeros (size (pages), class (varargin{k}));
  end
  for k = numel (pages):-1:1
    pages_of_each = cellfun (@(x) x(:, :, k), varargin, "UniformOutput", false);
    out(:, :, k) = f (pages_of_each{:});
  end
  out = reshape (out, [rows(out), columns(out), size(pages)(3:end)]);
end
