function yes = isa (G, name)
  % TF = isa (G, NAME)
  %
  % 'numeric', 'float' and 'integer' go by the elements. isa (G, 'double') is false.
  if any (strcmp (name, {'numeric', 'float', 'integer'}))
    yes = blazer_call ('isaUnderlying', G, name);
  else
    yes = builtin ('isa', G, name);
  end
end
