function [C, P] = blackscholes (S, X, R, V, T)
  % European call and put prices from spot, strike, rate, volatility and time.
  cnd = @(x) 0.5 * erfc (-x * sqrt (0.5));
  d1 = (log (S ./ X) + (R + V .* V * 0.5) .* T) ./ (V .* sqrt (T));
  d2 = d1 - V .* sqrt (T);
  C = S .* cnd (d1) - X .* exp (-R .* T) .* cnd (d2);
  P = X .* exp (-R .* T) .* cnd (-d2) - S .* cnd (-d1);
end
