function like_arrayfun (f, inputs, outputs = 1, ulps = 0)
  % F, compiled, must give what the host's arrayfun gives for INPUTS, an array or a cell of them.
  if ! iscell (inputs)
    inputs = {inputs};
  end
  [expected, actual] = deal (cell (1, outputs));
  [expected{:}] = arrayfun (f, inputs{:});
  [actual{:}] = arrayfun (f, gpuArray (inputs{1}), inputs{2:end});
  assert (all (cellfun (@isgpuarray, actual)), "%s gave no gpuArray", func2str (f));
  [actual{:}] = gather (actual{:});
  for k = 1:outputs
    try
      assert_same (actual{k}, expected{k}, ulps);
    catch failure
      error ("output %d of %s: %s", k, func2str (f), failure.message);
    end
  end
end
