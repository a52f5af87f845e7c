function name = built (varargin)
  % A file in the folder where the build puts the tests' programs.
  name = fullfile (fileparts (file_in_loadpath ("__blazer__.oct")), "..", "tests", varargin{:});
end
