function u = heat (u)
  % Twenty explicit steps of the heat equation, with fixed edges.
  for step = 1:20
    c = u(2:end-1, 2:end-1);
    u(2:end-1, 2:end-1) = c + 0.2 * (u(1:end-2, 2:end-1) + u(3:end, 2:end-1) + u(2:end-1, 1:end-2) + u(2:end-1, 3:end) - 4 * c);
  end
end
