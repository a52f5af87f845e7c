function y = plain_continued (x, before, after, boundary)
  % X with so many more elements on each side of each dimension, as by padarray.
  y = x;
  for d = 1:numel (before)
    n = size (y, d);
    places = 1 - before(d):n + after(d);
    switch boundary
      case "replicate"
        places = min (max (places, 1), n);
      case "circular"
        places = mod (places - 1, n) + 1;
      case "symmetric"
        places = [1:n, n:-1:1](mod (places - 1, 2 * n) + 1);
      otherwise
        y = postpad (y, n + 1, cast (boundary, class (x)), d);
        places(places < 1 | places > n) = n + 1;
    end
    index = repmat ({":"}, 1, max (ndims (y), d));
    index{d} = places;
    y = y(index{:});
  end
end
