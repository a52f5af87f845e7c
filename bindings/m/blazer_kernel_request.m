function request = blazer_kernel_request (language, inputs)
  % Internal: from the inputs of CUDAKernel or blazer.kernel to those of the table's row, which are
  % the language, the code, its file, the entry, the prototype, the source of PTX, and options.
  [inputs, options] = split_options (cellfun (@as_characters, inputs, 'UniformOutput', false));
  if isempty (inputs) || numel (inputs) > 3 || ~all (cellfun (@is_text, inputs))
    error ('blazer:argument', ['a kernel is made from one to three texts: its code or file, ' ...
                               'a prototype or .cu file, and the name of its entry']);
  end

  [code, file] = read_if_file (inputs{1});
  if strcmp (language, 'cuda') && is_ptx (code, file)
    language = 'ptx';
  end
  if numel (inputs) == 2 && ~strcmp (language, 'ptx') && is_entry_name (inputs{2})
    inputs = {inputs{1}, '', inputs{2}};
  end
  inputs(end + 1:3) = {''};

  [prototype, source_file] = read_if_file (inputs{2});
  source = '';
  if ~isempty (source_file) || ~isempty (strfind (prototype, '__global__'))
    [prototype, source] = deal ('', prototype);
  end
  request = [{language, code, file, inputs{3}, prototype, source}, options];
end

function value = as_characters (value)
  if isa (value, 'string') && isscalar (value)
    value = char (value);
  elseif isa (value, 'string')
    value = cellstr (value);
  end
end

function answer = is_text (value)
  answer = ischar (value) && (isrow (value) || isempty (value));
end

function [inputs, options] = split_options (inputs)
  options = {};
  if numel (inputs) > 2 && ischar (inputs{end - 1}) && strcmpi (inputs{end - 1}, 'Options')
    options = inputs{end};
    inputs(end - 1:end) = [];
  end
  if ~iscell (options)
    options = {options};
  end
  options = reshape (options, 1, []);
end

function answer = is_ptx (code, file)
  answer = endsWith (file, '.ptx') ...
           || (~isempty (strfind (code, '.version ')) && ~isempty (strfind (code, '.target ')));
end

% Such as f, space::f, f<float> or f(float*, int). A prototype is of no use without a pointer.
function answer = is_entry_name (text)
  answer = ~isempty (regexp (text, '^[\w:]+(<[^*]*>)?(\(.*\))?$', 'once'));
end

% A file is looked for in the current folder, and then on the path. FILE is empty for a text.
function [text, file] = read_if_file (text)
  file = '';
  is_line = ~isempty (text) && ~any (text == newline ());
  if is_line && isfile (text)
    file = text;
  elseif is_line && endsWith (text, {'.ptx', '.cu', '.cuh', '.cl', '.h'})
    file = which (text);
    if isempty (file)
      error ('blazer:argument', 'the kernel''s file ''%s'' was not found', text);
    end
  end
  if ~isempty (file)
    text = reshape (fileread (file), 1, []);
  end
end
