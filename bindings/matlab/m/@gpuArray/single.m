function Y = single (G)
  % Y = single (G)
  %
  % A scalar that is a single already gives a host value, which H(K) = G needs of this method.
  Y = converted (G, 'single');
end
