function specs = all_specs ()
  % Every spec of the folder functions/, with the name of its file.
  folder = fullfile (fileparts (mfilename ("fullpathext")), "..", "functions");
  specs = [];
  for file = regexprep ({dir(fullfile (folder, "*_specs.m")).name}, '\.m$', "")
    part = feval (file{1})(:)';
    [part.file] = deal (file{1});
    specs = [specs, part];
  end
end
