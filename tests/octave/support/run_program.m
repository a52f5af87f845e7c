function output = run_program (varargin)
  % What a program prints, given its name and its arguments. Fails if it does.
  command = sprintf ("'%s' ", strrep (varargin, "'", "'\\''"){:});
  [status, output] = system ([command "2>&1 </dev/null"]);
  assert (status == 0, "%s ended with status %d:\n%s", varargin{1}, status, output);
end
