function scope = blazer_scope (f, caller)
  % Internal: what arrayfun's compiler is told of a function: its name, the file that defines it or
  % its text, and a struct of the variables that it has captured. F is a handle or a name. Given the
  % scope of a CALLER, F is a name there, and the result is [] unless it is a user's function.
  if nargin == 2
    file = file_of (f, caller.file);
    scope = struct ('name', f, 'file', file, 'text', '', 'variables', struct ());
    if isempty (file)
      scope = [];
    elseif strcmp (file, caller.file)
      scope.variables = caller.variables;
    end
    return
  end

  if ~isa (f, 'function_handle')
    f = str2func (f);
  end
  facts = functions (f);
  scope = struct ('name', '', 'file', facts.file, 'text', '', 'variables', captured (facts));
  if strcmp (facts.type, 'anonymous')
    scope.text = func2str (f);
    return
  end

  % A nested function is called parent/child.
  scope.name = regexprep (facts.function, '.*/', '');
  if isempty (scope.file) && strcmp (facts.type, 'simple')
    scope.file = file_of (scope.name, '');
  elseif ~is_users (scope.file)
    scope.file = '';
  end
end

% The innermost frame comes first, and counts.
function variables = captured (facts)
  variables = struct ();
  if ~isfield (facts, 'workspace')
    return
  end
  for k = numel (facts.workspace):-1:1
    frame = facts.workspace{k};
    for name = fieldnames (frame)'
      variables.(name{1}) = frame.(name{1});
    end
  end
end

% The file of the user's function that NAME means in the file CALLER, which may be ''.
function file = file_of (name, caller)
  if isfile (caller)
    folder = fileparts (caller);
    if ~endsWith (folder, '/private')
      folder = [folder, '/private'];
    end
    private_file = [folder, '/', name, '.m'];
    if defines (caller, name)
      file = caller;
      return
    elseif isfile (private_file)
      file = private_file;
      return
    end
  end

  file = file_on_path (name);
  if ~is_users (file)
    file = '';
  end
end

function found = defines (file, name)
  outputs = '(\[[^\]]*\]|\w+)[ \t]*=';
  gap = '(\s|\.\.\.[^\n]*\n)*';
  header = ['(^|\n)[ \t]*function(?!\w)', gap, '(', outputs, ')?', gap, name, '(?!\w|[ \t]*=)'];
  text = fileread (file);
  text(text > 127) = ' ';
  found = ~isempty (regexp (text, header, 'once'));
end

% `which` sees the variables of its caller, so this has none that a function could be named after.
function varargout = file_on_path (varargin)
  varargout = {which(varargin{1})};
end

% The compiler knows the host's functions and Blazer's by their names.
function yes = is_users (file)
  own = {fileparts(mfilename ('fullpath')), fullfile(matlabroot (), 'toolbox'), ...
         fullfile(matlabroot (), 'share', 'octave')};
  yes = endsWith (file, '.m') && ~any (startsWith (file, strcat (own, '/'))) ...
        && isempty (strfind (file, '/@')) && isfile (file);
end
