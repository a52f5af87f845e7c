function r = plain_correlation (a, b)
  % Of two columns.
  a -= sum (a) / numel (a);
  b -= sum (b) / numel (b);
  r = sum (conj (a) .* b) / sqrt (sumsq (a) * sumsq (b));
end
