function Y = converted (G, type)
  % See double.m.
  if isscalar (G) && blazer_call ('isUnderlyingType', G, type)
    Y = gather (G);
  else
    Y = blazer_call (type, G);
  end
end
