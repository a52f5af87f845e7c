function [price, option] = barrier_option (paths = 1e6)
  % The price of an up-and-out call by Monte Carlo. No path and no payoff is stored.
  option = struct ("strike", 100, "barrier", 130, "rate", 0.03, "volatility", 0.2, "years", 1, ...
                   "steps", 100);
  start = 100 * ones (paths, 1, "gpuArray");
  price = gather (mean (arrayfun (@(price) barrier_payoff (price, option), start)));
end
