function name = interop_file (varargin)
  % A file of tests/interop.
  name = fullfile (fileparts (mfilename ("fullpath")), "..", "..", "interop", varargin{:});
end
