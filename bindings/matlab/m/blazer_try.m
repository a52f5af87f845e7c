function outcome = blazer_try (f, wanted, varargin)
  % Internal: a cell of WANTED results of F, or else the exception that it raised.
  outcome = cell (1, wanted);
  try
    [outcome{:}] = feval (f, varargin{:});
  catch failure
    outcome = failure;
  end
end
