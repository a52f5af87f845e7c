function out = omitting_nan (f, x, dims = [])
  % As each_line, for 'omitnan'.
  out = each_line (@(line) of_numbers (f, line), x, dims);
end
