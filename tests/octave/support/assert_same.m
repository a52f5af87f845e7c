function assert_same (actual, expected, ulps = 0)
  % Host values must agree in class, size and value. With no ULPS, so must the signs of real zeros;
  % otherwise the error may be ULPS times eps, relative to the value or to 1 if that is more.
  assert (class (actual), class (expected));
  assert (size (actual), size (expected));
  if ! isfloat (expected)
    assert (isequal (actual, expected), "got %s, expected %s", mat2str (actual(:)'), ...
            mat2str (expected(:)'));
    return;
  end

  agrees = actual == expected | (isnan (actual) & isnan (expected));
  if ulps > 0
    tolerance = ulps * eps (class (expected)) * max (1, abs (expected));
    agrees |= isfinite (expected) & abs (actual - expected) <= tolerance;
  elseif isreal (actual) && isreal (expected)
    agrees &= expected != 0 | 1 ./ actual == 1 ./ expected;
  end
  place = find (! agrees, 1);
  assert (isempty (place), "element %d is %s, not %s", place, num2str (actual(place), 17), ...
          num2str (expected(place), 17));
end
