function varargout = rng (varargin)
  % parallel.gpu.rng (...)
  %
  % The older name of gpurng.
  [varargout{1:nargout}] = gpurng (varargin{:});
end
