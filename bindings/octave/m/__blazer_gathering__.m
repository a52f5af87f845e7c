function wrapped = __blazer_gathering__ (f)
  % Internal: F with its results gathered, for the host's arrayfun. F may have captured gpuArrays.
  wrapped = @(varargin) call_and_gather (f, varargin{:});
end

function varargout = call_and_gather (f, varargin)
  [varargout{1:nargout}] = f (varargin{:});
  if ! isempty (varargout)
    [varargout{:}] = gather (varargout{:});
  end
end
