function results = blazer_on_host (name, wanted, opens_containers, varargin)
  % Internal: a cell of the results of the host's function NAME for the gathered arguments. Unless
  % OPENS_CONTAINERS, a cell or a struct among them keeps its gpuArrays.
  if opens_containers
    args = gathered (varargin);
  else
    args = with_items_gathered (varargin);
  end
  [f, args] = host_version (name, args);

  % The host mixes a sparse matrix only with doubles.
  is_widened = cellfun ('isclass', args, 'single') & any (cellfun (@issparse, args));
  args(is_widened) = cellfun (@double, args(is_widened), 'UniformOutput', false);
  results = cell (1, wanted);
  [results{1:wanted}] = feval (f, args{:});
  if any (is_widened) && ~isempty (results) && isa (results{1}, 'double') && ~issparse (results{1})
    results{1} = single (results{1});
  end
end

function items = with_items_gathered (items)
  is_array = cellfun ('isclass', items, 'gpuArray');
  if any (is_array(:))
    [items{is_array}] = blazer_call ('download', items{is_array});
  end
end

% For a cell or a struct, at every depth.
function value = gathered (value)
  if iscell (value)
    value = with_items_gathered (value);
    holds_values = cellfun ('isclass', value, 'cell') | cellfun ('isclass', value, 'struct');
    value(holds_values) = cellfun (@gathered, value(holds_values), 'UniformOutput', false);
  elseif numel (fieldnames (value)) > 0
    fields = cell2struct (gathered (struct2cell (value)), fieldnames (value), 1);
    value = reshape (fields, size (value));
  end
end

function [f, args] = host_version (name, args)
  f = name;
  switch name
    case 'indexing'
      f = @(x, varargin) x(varargin{:});
    case 'indexed assignment'
      f = @assigned;
    case 'deleting elements'
      f = @without;
    case 'arrayfun'
      args = ready_for_arrayfun (args);
    otherwise
      if ~exist (name, 'builtin') && isempty (which (name))
        error ('blazer:unsupported', ...
               '%s has no device version for these inputs, and the host has no such function', ...
               name);
      end
  end
end

function x = assigned (x, varargin)
  x(varargin{1:end - 1}) = varargin{end};
end

function x = without (x, varargin)
  x(varargin{:}) = [];
end

% On the host, dimensions of 1 do not expand, and a function that has captured gpuArrays may not
% return them as uniform outputs.
function args = ready_for_arrayfun (args)
  last = numel (args);
  is_uniform = true;
  while last > 3 && (ischar (args{last - 1}) || isstring (args{last - 1}))
    if startsWith ('uniformoutput', lower (args{last - 1}))
      is_uniform = args{last};
    end
    last = last - 2;
  end

  common = false;
  for k = 2:last
    common = common | false (size (args{k}));
  end
  for k = 2:last
    sizes = size (args{k}, 1:ndims (common));
    copies = size (common);
    copies(sizes ~= 1) = 1;
    args{k} = repmat (args{k}, copies);
  end
  if is_uniform && isa (args{1}, 'function_handle')
    f = args{1};
    args{1} = @(varargin) call_and_gather (f, varargin{:});
  end
end

function varargout = call_and_gather (f, varargin)
  varargout = {};
  [varargout{1:nargout}] = f (varargin{:});
  varargout = gathered (varargout);
end
