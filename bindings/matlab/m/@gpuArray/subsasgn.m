function G = subsasgn (G, step, value)
  % G(I, J, ...) = V
  % G(I, J, ...) = []
  if numel (step) ~= 1 || ~strcmp (step.type, '()')
    error ('blazer:index', 'a gpuArray can be assigned to only as X(...) = VALUE');
  end
  % A variable that does not exist yet comes as []; in Octave, as an object with no properties.
  if is_placeholder (G) || (isa (G, 'gpuArray') && isempty ({G.Number}))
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
