function like_sparse (expressions, inputs, ulps = 0)
  % As like_host, but the result must be sparse just where the host's is, and store no zeros.
  header = ["@(" strjoin(fieldnames (inputs)', ", ") ") "];
  on_host = struct2cell (inputs);
  on_device = cellfun (@gpuArray, on_host, "UniformOutput", false);
  report = "";

  for expression = expressions(:)'
    forms = cellstr (expression{1});
    try
      expected = feval (str2func ([header forms{end}]), on_host{:});
      actual = feval (str2func ([header forms{1}]), on_device{:});
      assert (isgpuarray (actual), "it is no gpuArray");
      assert (issparse (actual) == issparse (expected), "issparse is %d", issparse (actual));
      assert (gather (nnz (actual)) == nnz (gather (actual) != 0), "it stores zeros");
      assert (issparse (gather (actual)) == issparse (expected), "gather changes its storage");
      assert_same (without_signed_zeros (gather (actual)), without_signed_zeros (expected), ulps);
    catch failure
      report = [report sprintf("  %s on %s: %s\n", forms{1}, typeinfo (on_host{1}), ...
                               failure.message)];
    end
  end
  assert (isempty (report), "%s", report);
end

function x = without_signed_zeros (x)
  x = full (x);
  x(x == 0) = false;
end
