function handles = kinds_of_handle (gain, table)
  % Handles to a nested, a local and a private function, and an anonymous one that calls them all.
  function y = nested (x)
    y = gain * x + table(mod (x, numel (table)) + 1) + sibling (x);
  end

  function y = sibling (x)
    y = local (x) - gain;
  end

  handles = {@nested, @local, @private_cube, @(x) nested (x) + local (x) * private_cube (gain)};
end

function y = local (x)
  y = private_cube (x) + 1;
end
