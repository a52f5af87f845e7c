function x = random_matrix (type, varargin)
  % Normal values of a type such as "single" or "complex double".
  x = randn (varargin{:});
  if strncmp (type, "complex", 7)
    x = complex (x, randn (varargin{:}));
  end
  x = cast (x, type(end - 5:end));
end
