function [handle, cleanup, file] = with_file (text)
  % Saves TEXT, or a cell of lines, as a function file on the path until CLEANUP is cleared.
  % The word NAME in it stands for the file's name.
  persistent count = 0;
  name = sprintf ("saved_function_%d", ++count);
  folder = tempname ();
  file = fullfile (folder, [name ".m"]);
  mkdir (folder);
  stream = fopen (file, "w");
  fwrite (stream, strrep (strjoin (cellstr (text), "\n"), "NAME", name));
  fclose (stream);
  addpath (folder);
  cleanup = onCleanup (@() remove (folder, file));
  handle = str2func (name);
end

function remove (folder, file)
  rmpath (folder);
  unlink (file);
  rmdir (folder);
end
