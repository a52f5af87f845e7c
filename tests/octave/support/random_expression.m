function text = random_expression (variables, dims, depth)
  % An expression of size DIMS, which has three elements, over VARIABLES: a struct of host arrays
  % that are not empty. Values stay whole and small, so that every order of summing is exact.
  % In the text, D (X) puts X on the device under test, and T (X) gives X the program's class.
  if depth == 0
    text = part_of_variable (variables, dims);
    return;
  end
  below = @(dims) random_expression (variables, dims, randi (depth) - 1);
  makers = {@arithmetic, @arithmetic, @rearranged, @rearranged, @joined, @reduced, @scanned, ...
            @looked_up};
  text = one_of (makers) (below, dims, randi (3));
end

function text = part_of_variable (variables, dims)
  name = one_of (fieldnames (variables));
  extents = size (variables.(name), 1:3);
  if isequal (extents, dims) && rand () < 0.7
    text = name;
  else
    subscripts = arrayfun (@random_subscript, extents, dims, "UniformOutput", false);
    text = sprintf ("%s(%s)", name, strjoin (subscripts, ", "));
  end
end

function dims = with_size (dims, d, count)
  dims(d) = count;
end

function text = arithmetic (below, dims, d)
  other = below (merge (rand () < 0.3, with_size (dims, d, 1), dims));
  form = one_of ({"mod (%s + %s, 23)", "mod (%s - 3 * %s, 19)", "mod (%s .* %s, 17)", ...
                  "max (%s, %s)", "T (%s > %s)", "abs (%s - %s)"});
  text = sprintf (form, below (dims), other);
end

function text = rearranged (below, dims, d)
  order = randperm (3);
  switch randi (5)
    case 1
      text = sprintf ("ipermute (%s, %s)", below (dims(order)), mat2str (order));
    case 2
      text = sprintf ("reshape (%s, %s)", below (dims(order)), mat2str (dims));
    case 3
      text = sprintf ("flip (%s, %d)", below (dims), d);
    case 4
      text = sprintf ("circshift (%s, %d, %d)", below (dims), randi (7) - 4, min (d, 2));
    otherwise
      text = sprintf ("repmat (%s, %s)", below (with_size (dims, d, 1)), ...
                      mat2str (with_size ([1 1 1], d, dims(d))));
  end
end

function text = joined (below, dims, d)
  if dims(d) == 1
    text = below (dims);
  else
    first = randi (dims(d) - 1);
    text = sprintf ("cat (%d, %s, %s)", d, below (with_size (dims, d, first)), ...
                    below (with_size (dims, d, dims(d) - first)));
  end
end

function text = reduced (below, dims, d)
  if dims(d) > 1
    text = sprintf ("max (%s, %s)", below (dims), reduced (below, with_size (dims, d, 1), d));
    return;
  end
  form = one_of ({"T (mod (sum (%s, %d), 21))", "min (%s, [], %d)", ...
                  "T (nth (2, @max, %s, [], %d))", "T (any (%s > 12, %d))"});
  text = sprintf (form, below (with_size (dims, d, 1 + randi (8))), d);
end

function text = scanned (below, dims, d)
  form = one_of ({"T (mod (cumsum (%s, %d), 22))", "sort (%s, %d)", "cummax (%s, %d)", ...
                  "T (mod (nth (2, @sort, %s, %d, 'descend'), 20))"});
  text = sprintf (form, below (dims), merge (dims(3) == 1, min (d, 2), d));
end

function text = looked_up (below, dims, ~)
  text = sprintf ("reshape ((%s)(1 + mod (%s, 6)), %s)", below ([2 3 1]), below (dims), ...
                  mat2str (dims));
end
