function [folder, remover] = scratch_folder (varargin)
  % A new folder, which lasts as long as REMOVER. Pairs of file names and texts may follow.
  folder = tempname ();
  mkdir (folder);
  remover = onCleanup (@() remove (folder));
  for k = 1:2:numel (varargin)
    name = fullfile (folder, varargin{k});
    [~] = mkdir (fileparts (name));
    file = fopen (name, "w");
    fprintf (file, "%s\n", cellstr (varargin{k + 1}){:});
    fclose (file);
  end
end

function remove (folder)
  confirm_recursive_rmdir (false, "local");
  rmdir (folder, "s");
end
