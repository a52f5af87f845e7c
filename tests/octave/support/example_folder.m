function folder = example_folder (name)
  root = fileparts (fileparts (fileparts (fileparts (mfilename ("fullpath")))));
  folder = fullfile (make_absolute_filename (root), "examples", name);
end
