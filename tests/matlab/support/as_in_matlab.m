function remover = as_in_matlab ()
  % Until REMOVER is cleared, this Octave and its children have what the adapter counts on MATLAB
  % for, and the two names by which the shared tests reach into Blazer.
  folder = tempname ();
  write = @(file, lines) write_lines (fullfile (folder, file), lines);

  write ("gather.m", {"function varargout = gather (varargin)", "varargout = varargin;", "end"});
  for name = {"height", "isgpuarray", "isUnderlyingType", "mustBeUnderlyingType", ...
              "underlyingType", "width", "__blazer_functions__"}
    if ! exist (name{1}, "builtin")
      write ([name{1} ".m"], passing_on (name{1}));
    end
  end

  % A last argument that names a class picks its static method.
  for name = takes_class_name ()
    for class_name = {"@double/", "@char/"}
      write ([class_name{1} name{1} ".m"], strrep (by_class_name (), "NAME", name{1}));
    end
  end

  % Octave 7 can index the result of a static method, but not that of a package's function.
  files = glob (fullfile (adapter_folder (), "+blazer", "*.m"))';
  bodies = cellfun (@fileread, files, "UniformOutput", false);
  write ("blazer.m", [{"classdef blazer", "methods (Static)"}, bodies, {"end", "end"}]);

  addpath (folder);
  setenv ("OCTAVE_PATH", folder);
  remover = onCleanup (@() system (["rm -rf '" folder "'"]));
end

function lines = passing_on (name)
  lines = {["function varargout = " name " (varargin)"], ...
           ["[varargout{1:nargout}] = blazer_call ('" name "', varargin{:});"], "end"};
end

function lines = by_class_name ()
  lines = {"function varargout = NAME (varargin)", "if strcmp (varargin{end}, 'gpuArray')", ...
           "varargout = {gpuArray.NAME(varargin{1:end - 1})};", "else", ...
           "[varargout{1:nargout}] = builtin ('NAME', varargin{:});", "end", "end"};
end

function write_lines (file, lines)
  [~] = mkdir (fileparts (file));
  stream = fopen (file, "w");
  fprintf (stream, "%s\n", lines{:});
  fclose (stream);
end
