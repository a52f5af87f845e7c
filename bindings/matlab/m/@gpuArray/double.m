function Y = double (G)
  % Y = double (G)
  %
  % A scalar that is a double already gives a host value, which H(K) = G needs of this method.
  Y = converted (G, 'double');
end
