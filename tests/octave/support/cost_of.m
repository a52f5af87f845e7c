function [cost, varargout] = cost_of (action)
  % How much ACTION adds to each field of blazer.stats, and then its results.
  before = blazer.stats ();
  [varargout{1:nargout - 1}] = action ();
  for [value, name] = blazer.stats ()
    cost.(name) = value - before.(name);
  end
end
