function count = escape_time (x, y, limit)
  % The steps of z^2 + c, up to LIMIT, before z leaves the circle of radius 2.
  c = complex (x, y);
  z = c;
  for count = 1:limit
    if real (z)^2 + imag (z)^2 > 4
      break;
    end
    z = z * z + c;
  end
end
