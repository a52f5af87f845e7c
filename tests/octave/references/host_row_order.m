function order = host_row_order (x, descending = false, method = "auto", missing = "auto")
  % The stable order of the rows of X by MATLAB's rules. DESCENDING has one flag, or one a column.
  order = (1:rows (x))';
  for column = columns (x):-1:1
    down = descending(min (column, end));
    for key = fliplr (keys_of (x(:, column), iscomplex (x), method))
      [~, moves] = sort (key{1}(order), merge (down, "descend", "ascend"));
      order = order(moves);
    end
    is_nan = isnan (x(order, column));
    nan_first = strcmp (missing, "first") || (strcmp (missing, "auto") && down);
    order = [order(is_nan == nan_first); order(is_nan != nan_first)](:);
  end
end

function keys = keys_of (x, is_complex, method)
  if strcmp (method, "abs") && isinteger (x)
    keys = {abs(double (x)), x < 0};
  elseif strcmp (method, "abs") && ! is_complex
    keys = {abs(x), x < 0};
  elseif ! is_complex
    keys = {x};
  elseif strcmp (method, "real")
    keys = {real(x), imag(x)};
  else
    keys = {abs(x), atan2(imag (x) + 0, real (x) + 0)};
  end
end
