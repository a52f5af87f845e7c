function text = random_subscript (extent, count)
  % The text of a subscript that names COUNT places from 1 to EXTENT; see random_expression.
  if count == extent && rand () < 0.6
    text = ":";
  elseif count <= extent && rand () < 0.7
    step = randi (min (3, max (1, floor ((extent - 1) / max (1, count - 1)))));
    first = randi (extent - step * (count - 1));
    last = first + step * (count - 1);
    text = one_of ({sprintf("%d:%d:%d", first, step, last), ...
                    sprintf("end - %d:%d:%d", extent - last, -step, first)});
  elseif count <= extent && rand () < 0.5
    mask = sprintf ("mod ((1:%d) + %d, %d) < %d", extent, randi (extent), extent, count);
    text = one_of ({mask, ["D (" mask ")"]});
  else
    list = sprintf ("1 + mod ((1:%d) .^ 2 * %d, %d)", count, randi (9), extent);
    text = one_of ({list, ["D (" list ")"], ["D (int32 (" list "))"]});
  end
end
