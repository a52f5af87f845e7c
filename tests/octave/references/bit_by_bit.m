function y = bit_by_bit (f, x, varargin)
  % F (BITS, ...) for each element of X and of the other arguments. BITS is a logical row, least
  % bit first, in two's complement; a floating-point number's are its uint64's. F gives new bits.
  held = merge (isinteger (x), class (x), "uint64");
  y = zeros (size (x), held);
  for k = 1:numel (x)
    others = cellfun (@(a) double (a(min (k, end))), varargin, "UniformOutput", false);
    bits = bitunpack (cast (x(k), held));
    changed = f (bits, others{:});
    changed(end + 1:numel (bits)) = false;
    y(k) = bitpack (changed(1:numel (bits)), held);
  end
  y = cast (y, merge (islogical (x), "double", class (x)));
end
