function like_host (expressions, inputs, ulps = 0)
  % Each expression in the fields of INPUTS must give a gpuArray with the host's value when they are
  % gpuArrays. A row {ON_DEVICE, ON_HOST} stands for a form in which Octave differs from MATLAB.
  % The results are gathered together, so that they share kernels.
  header = ["@(" strjoin(fieldnames (inputs)', ", ") ") "];
  on_host = struct2cell (inputs);
  on_device = cellfun (@gpuArray, on_host, "UniformOutput", false);
  [actual, expected, texts] = deal (cell (1, numel (expressions)));

  for k = 1:numel (expressions)
    forms = cellstr (expressions{k});
    texts{k} = forms{1};
    try
      expected{k} = full (feval (str2func ([header forms{end}]), on_host{:}));
      actual{k} = feval (str2func ([header forms{1}]), on_device{:});
    catch failure
      error ("%s: %s", texts{k}, failure.message);
    end
    assert (isgpuarray (actual{k}), "%s is no gpuArray", texts{k});
  end

  [actual{:}] = gather (actual{:});
  report = "";
  for k = 1:numel (expressions)
    try
      assert_same (actual{k}, expected{k}, ulps);
    catch failure
      report = [report sprintf("  %s on %s: %s\n", texts{k}, class (on_host{1}), failure.message)];
    end
  end
  assert (isempty (report), "%s", report);
end
