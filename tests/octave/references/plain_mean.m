function m = plain_mean (line)
  % MATLAB's mean of a column, which is NaN for no elements.
  m = sum (as_float (line)) / numel (line);
end
