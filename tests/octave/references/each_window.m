function out = each_window (f, x, reach, dim = [], ends = "shrink")
  % F of the column of elements from REACH(1) before each element of X to REACH(2) after it.
  % ENDS is "shrink", "discard", "same", "periodic" or a number to pad with.
  if isempty (dim)
    dim = [find(size (x) != 1), 1](1);
  end
  out = each_line (@(line) along_line (f, line, reach, ends), x, dim);
end

function out = along_line (f, line, reach, ends)
  n = numel (line);
  out = f (cast (1, class (line)))([]);
  for k = 1:n
    places = (k - reach(1):k + reach(2))';
    inside = places >= 1 & places <= n;
    window = line(min (max (places, 1), n));
    if isnumeric (ends)
      window(! inside) = ends;
    elseif strcmp (ends, "shrink")
      window = window(inside);
    elseif strcmp (ends, "periodic")
      window = line(mod (places - 1, n) + 1);
    end
    if all (inside) || ! strcmp (ends, "discard")
      out(end + 1) = f (window);
    end
  end
end
