function last = end (G, place, count)
  % The last of COUNT subscripts spans the dimensions that are left.
  sizes = [size(G), ones(1, place)];
  if place < count
    last = sizes(place);
  else
    last = prod (sizes(place:numel (sizes)));
  end
end
