function [found, place] = host_ismember (a, s, by_rows = "")
  % MATLAB's ismember, whose second output is the lowest index. Octave's is the highest.
  if isempty (by_rows)
    [found, place] = host_ismember (a(:), s(:), "rows");
    found = reshape (found, size (a));
    place = reshape (place, size (a));
    return;
  end
  place = zeros (rows (a), 1);
  for k = 1:rows (a)
    place(k) = [find(all (s == a(k, :), 2), 1), 0](1);
  end
  found = place > 0;
end
