function y = shifted_bits (x, counts)
  % MATLAB's bitshift. Octave's spares the sign bit, wraps a long count and keeps 53 bits.
  is_signed = strncmp (class (x), "int", 3);
  y = bit_by_bit (@(bits, count) moved (bits, count, is_signed && bits(end)), x, counts);
end

function bits = moved (bits, count, fill)
  count = max (min (count, 64), -64);
  bits = [false(1, count), bits, repmat(fill, 1, 64)](1 + max (-count, 0):end);
end
