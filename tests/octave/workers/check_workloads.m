function check_workloads ()
  % The unchanged workloads on distributed arrays: the results of one process, in as few kernels,
  % from a share of the memory. Each worker runs this, in a process that has done nothing else.
  rand ("state", 1);
  [field, prices, draws] = deal (rand (200, 601, "single"), market (100003, "double"), 3000001);

  blazer.distribute ("on", 1000);
  actual = {run_heat(field), run_blackscholes(prices), run_montecarlo(draws)};
  blazer.distribute ("off");

  assert_same (actual{1}, gather (heat (gpuArray (field))));
  [call, put] = blackscholes (cellfun (@(x) {gpuArray(x)}, prices){:});
  assert_same (actual{2}, gather ([call, put]));
  gpurng (0, "Philox");
  assert_same (actual{3}, gather (montecarlo (draws, true)), 8);
  assert (all (spmdCat (actual{3}) == actual{3}));
end

function [cost, varargout] = waited (action)
  [cost, varargout{1:nargout - 1}] = cost_of (action);
  last = cost_of (@() wait (gpuDevice ()));
  cost.launches += last.launches;
end

function result = run_heat (field)
  u = gpuArray (field);
  [cost, u] = waited (@() heat (u));

  % The input, which is still held at the start, and two steps.
  share = sizeof (field) / spmdSize ();
  assert (blazer.stats ().bytes_peak < 3.3 * share);
  % A step is one kernel. A column for a neighbour takes another, and there are two agreements.
  neighbours = (spmdIndex () > 1) + (spmdIndex () < spmdSize ());
  assert (cost.launches <= 20 * (1 + neighbours));
  assert (cost.bytes_sent <= 20 * (neighbours * sizeof (field(:, 1)) + 2 * 128));
  result = gather (u);
end

function result = run_blackscholes (prices)
  inputs = cellfun (@(x) {gpuArray(x)}, prices);
  [cost, call, put] = waited (@() blackscholes (inputs{:}));

  assert ([cost.launches, cost.bytes_sent], [1 0]);
  assert (blazer.stats ().bytes_peak < 7.3 * sizeof (prices{1}) / spmdSize ());
  result = [gather(call), gather(put)];
end

function result = run_montecarlo (draws)
  gpurng (0, "Philox");
  [cost, price] = waited (@() montecarlo (draws, true));

  assert (cost.launches <= 3 && cost.bytes_peak == 0 && cost.bytes_sent < 1000);
  result = gather (price);
end
