function inputs = market (count, type)
  % Random inputs for blackscholes, as a cell of five host columns.
  ranges = {[5 30], [1 100], [.01 .05], [.1 .5], [.25 10]};
  inputs = cellfun (@(r) r(1) + diff (r) * rand (count, 1, type), ranges, "UniformOutput", false);
end
