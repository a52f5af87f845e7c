function varargout = gather (varargin)
  % [A, B, ...] = gather (GA, GB, ...)
  %
  % Compute gpuArrays and copy them to the host. Other values pass through.
  if nargin ~= max (nargout, 1)
    error ('blazer:argument', 'gather: the numbers of inputs and outputs must agree');
  end
  varargout = varargin;
  is_array = cellfun ('isclass', varargin, 'gpuArray');
  [varargout{is_array}] = blazer_call ('gather', varargin{is_array});
end
