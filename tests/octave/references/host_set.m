function [c, ia, ib] = host_set (operation, a, b, varargin)
  % MATLAB's union, intersect, setdiff or setxor, with the rules of host_unique.
  by_rows = any (strcmp ("rows", varargin));
  is_row = ! by_rows && isrow (a) && (isrow (b) || strcmp (operation, "setdiff"));
  if ! by_rows
    a = a(:);
    b = b(:);
  end

  [~, places] = host_unique ([a; b], "rows", varargin{:});
  items = [a; b](places, :);
  from_a = places <= rows (a);
  [in_b, places_in_b] = host_ismember (items, b, "rows");
  choices = struct ("union", true (size (places)), "intersect", from_a & in_b, ...
                    "setdiff", from_a & ! in_b, "setxor", ! (from_a & in_b));
  kept = choices.(operation);

  c = items(kept, :);
  ia = places(kept & from_a)(:);
  ib = places(kept & ! from_a)(:) - rows (a);
  if strcmp (operation, "intersect")
    ib = places_in_b(kept)(:);
  end
  if is_row
    c = c.';
  end
end
