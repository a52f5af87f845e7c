function [c, ia, ic] = host_unique (a, varargin)
  % MATLAB's unique: indices are columns and name first occurrences, and [] gives a column.
  has = @(flag) any (strcmp (flag, varargin));
  items = a;
  if ! has ("rows")
    items = a(:);
  end

  leaders = (1:rows (items))';
  for k = 1:rows (items)
    equal = all (items == items(k, :), 2);
    equal(k) = true;
    leaders(k) = find (equal, 1, merge (has ("last"), "last", "first"));
  end
  ia = find (leaders == (1:rows (items))')(:);
  if ! has ("stable")
    ia = ia(host_row_order (items(ia, :)))(:);
  end
  [~, ic] = host_ismember (leaders, ia);
  c = items(ia, :);
  if isrow (a) && ! has ("rows")
    c = c.';
  end
end
