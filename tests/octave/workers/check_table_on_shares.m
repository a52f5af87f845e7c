function check_table_on_shares (specs, inputs)
  % Every form of SPECS, on distributed INPUTS, must give what it gives on ordinary gpuArrays or say
  % that it takes no distributed array. Each worker runs this.
  setenv ("BLAZER_FALLBACK", "quiet");
  for input = inputs
    for current = specs
      if any (strcmp (input.kind, current.types)) && current.shapes (size (input.x))
        [x, y] = deal (current.prepare (input.x), current.prepare (input.y));
        cellfun (@(form) check_form (cellstr (form){1}, x, y, max (current.ulps, 64)), current.forms);
      end
    end
  end
end

function value = quietly (f, x, y)
  gpurng (0);
  evalc ("value = gather (f (x, y));");
end

function check_form (text, x, y, ulps)
  f = str2func (["@(x, y) " text]);
  try
    expected = quietly (f, gpuArray (x), gpuArray (y));
  catch
    return;
  end
  try
    actual = quietly (f, blazer.distribute (x), blazer.distribute (y));
    if isnumeric (expected) || islogical (expected)
      assert_same (full (actual), full (expected), ulps);
    end
  catch failure
    if isempty (strfind (failure.message, "distributed array"))
      error ("%s on a %s %s: %s", text, mat2str (size (x)), class (x), failure.message);
    end
  end
end
