function output = in_child (code, varargin)
  % Runs CODE in a new Octave that has Blazer, these helpers and the workloads on its path.
  % Pairs of names and values follow, for its environment.
  folders = cellfun (@(name) fileparts (which (name)), {"gpuDevice", "in_child", "heat"}, ...
                     "UniformOutput", false);
  % --path would take the place of this variable.
  folders = [folders, ostrsplit(getenv ("OCTAVE_PATH"), pathsep (), true)];
  settings = strcat (varargin(1:2:end), "=", varargin(2:2:end));
  output = run_octave (code, {"--path", strjoin(folders, pathsep ())}, settings);
end
