function value = nth (k, f, varargin)
  % The K-th output of F (...), when it is asked for K.
  [outputs{1:k}] = f (varargin{:});
  value = outputs{k};
end
