% Prices a million European options, as one kernel on the best device.
1;

function [call, put] = prices (S, X, R, V, T)
  cnd = @(x) 0.5 * erfc (-x * sqrt (0.5));
  d1 = (log (S ./ X) + (R + V .* V / 2) .* T) ./ (V .* sqrt (T));
  d2 = d1 - V .* sqrt (T);
  call = S .* cnd (d1) - X .* exp (-R .* T) .* cnd (d2);
  put = X .* exp (-R .* T) .* cnd (-d2) - S .* cnd (-d1);
end

spot = gpuArray (linspace (50, 150, 1000001));
[call, put] = prices (spot, 100, 0.05, 0.2, 1);
[call, put] = gather (call, put);

middle = (numel (spot) + 1) / 2;
printf ("At the money: call %.4f, put %.4f\n", call(middle), put(middle));
printf ("Kernels: %d\n", blazer.stats ().launches);
