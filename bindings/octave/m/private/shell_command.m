function command = shell_command (words)
  % The command of these words, each of which the shell takes as it stands.
  for k = 1:numel (words)
    if isempty (words{k}) || ! all (isalnum (words{k}) | ismember (words{k}, "_-+=,.:/"))
      words{k} = ["'" strrep(words{k}, "'", "'\\''") "'"];
    end
  end
  command = strjoin (words, " ");
end
