function text = random_statement (variables)
  % A statement that changes or reads VARIABLES, and leaves none empty; see random_expression.
  % What it reads, it appends to the cell `seen`.
  name = one_of (fieldnames (variables));
  dims = size (variables.(name), 1:3);
  value = @(dims) random_expression (variables, dims, randi (3) - 1);
  makers = {@replacement, @replacement, @assignment, @assignment, @assignment, @under_mask, ...
            @resizing, @in_container, @loop, @reading, @reading};
  if rand () < 0.12
    text = sprintf ("%s = %s;", one_of (fieldnames (variables)), name);
  else
    text = one_of (makers) (name, dims, value);
  end
end

function text = replacement (name, dims, value)
  if rand () < 0.4
    dims = one_of ({randi(5, 1, 3), [randi(9, 1, 2), 1], [randi(9, 1, 2), 1], ...
                    [randi(300), randi(40), 1], [randi(5000), 1, 1]});
  end
  text = sprintf ("%s = %s;", name, value (dims));
end

function [text, counts] = part_of (dims)
  counts = arrayfun (@(extent) one_of ({1, extent, randi(extent), randi(extent + 2)}), dims);
  text = strjoin (arrayfun (@random_subscript, dims, counts, "UniformOutput", false), ", ");
end

function text = assignment (name, dims, value)
  [part, counts] = part_of (dims);
  form = one_of ({"X(P) = V;", "X(P) = V;", "X(P) = mod (X(P) + V, 23);"});
  text = strrep (strrep (form, "X", name), "P", part);
  text = regexprep (text, '\<V\>', value (merge (rand () < 0.2, [1 1 1], counts)));
end

function text = under_mask (name, dims, value)
  form = one_of ({"mask = %s > 9; X(mask) = 4;", "mask = %s > 5; X(mask) = mod (X(mask) * 2, 15);", ...
                  "places = find (%s < 7); X(places) = flip (X(places));"});
  text = sprintf (strrep (form, "X", name), value (dims));
end

function text = resizing (name, dims, value)
  d = randi (merge (dims(3) > 1, 3, 2));
  subscripts = {":", ":", ":"};
  if dims(d) > 3
    subscripts{d} = random_subscript (dims(d), randi (3));
    text = sprintf ("%s(%s) = [];", name, strjoin (subscripts, ", "));
  else
    subscripts{d} = sprintf ("end + %d", randi (2));
    dims(d) = 1;
    text = sprintf ("%s(%s) = %s;", name, strjoin (subscripts, ", "), value (dims));
  end
end

function text = in_container (name, dims, value)
  [part, counts] = part_of (dims);
  place = one_of ({"record.field", "box{2}"});
  text = sprintf ("%s = %s; %s(%s) = %s; %s = max (%s, %s);", place, name, place, part, ...
                  value (counts), name, name, place);
end

function text = loop (name, dims, value)
  form = one_of ({"for k = 2:columns (X(:, :, 1)), X(:, k) = mod (X(:, k - 1) + %s, 23); end", ...
                  "for k = 1:30, X(:, 1) = mod (X(:, end) + k + %s, 23); end", ...
                  "for column = X(:, 1:min (end, 3)), X(:, 1) = max (column, %s); end"});
  text = sprintf (strrep (form, "X", name), value ([dims(1), 1, 1]));
end

function text = reading (name, dims, value)
  text = one_of ({sprintf("seen{end + 1} = gather (%s);", name), ...
                  sprintf("seen{end + 1} = gather (%s);", value (randi (3, 1, 3))), ...
                  sprintf("if %s(%d) > 8, %s(1) = 2; end", name, randi (prod (dims)), name), ...
                  sprintf("while max (%s(:)) > 15, %s = floor (%s / 2); end", name, name, name), ...
                  "wait (gpuDevice ());"});
end
