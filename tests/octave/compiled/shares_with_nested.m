function total = shares_with_nested (x)
  % A nested function reads and writes the variables of the call around it.
  function add (amount)
    total = total + amount * x;
  end

  total = 1;
  for k = 1:x
    add (k);
  end
end
