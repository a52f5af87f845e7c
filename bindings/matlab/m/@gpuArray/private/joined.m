function whole = joined (name, leading, parts)
  % The join NAME of PARTS. Beside a cell, an array becomes an item, and an empty one is dropped.
  if ~any (cellfun ('isclass', parts, 'cell'))
    whole = blazer_call (name, leading{:}, parts{:});
    return
  end
  for k = find (cellfun ('isclass', parts, 'gpuArray'))
    if isempty (parts{k})
      parts{k} = {};
    else
      parts{k} = parts(k);
    end
  end
  whole = builtin (name, leading{:}, parts{:});
end
