function value = subsref (G, steps)
  % Y = G(I, J, ...)
  value = G;
  for k = 1:numel (steps)
    if ~strcmp (steps(k).type, '()')
      error ('blazer:index', 'a gpuArray cannot be indexed with %s', steps(k).type);
    end
    value = blazer_call ('indexing', value, steps(k).subs{:});
  end
end
