function price = montecarlo (n, device)
  % The mean payoff of a call over n sampled prices.
  price = mean (max (100 * exp (0.03 + 0.2 * normals (n, device)) - 105, 0));
end

function z = normals (n, device)
  if device, z = randn (n, 1, "single", "gpuArray"); else z = randn (n, 1, "single"); end
end
