function G = subsasgn (G, step, value)
  % G(I, J, ...) = V
  % G(I, J, ...) = []
  if numel (step) ~= 1 || ~strcmp (step.type, '()')
    error ('blazer:index', 'a gpuArray can be assigned to only as X(...) = VALUE');
  end
  if ~isa (G, 'gpuArray') && is_placeholder (G)
    % So comes a variable that does not exist yet.
    G = blazer_call ('gpuArray.zeros', 0, 0, 'like', value);
  elseif ~isa (G, 'gpuArray')
    G = gpuArray (G);
  end

  if is_placeholder (value)
    G = blazer_call ('deleting elements', G, step.subs{:});
  else
    G = blazer_call ('indexed assignment', G, step.subs{:}, value);
  end
end

function yes = is_placeholder (x)
  yes = isa (x, 'double') && isequal (size (x), [0, 0]);
end
