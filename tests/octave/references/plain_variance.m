function v = plain_variance (line, weights = 0)
  % MATLAB's variance of a column.
  line = as_float (line);
  n = numel (line);
  if isscalar (weights)
    v = sum (abs (line - sum (line) / n) .^ 2) / (n - (weights == 0 && n > 1));
  else
    weights = weights(:) / sum (weights);
    v = sum (weights .* abs (line - sum (weights .* line)) .^ 2);
  end
end
