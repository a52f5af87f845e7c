function out = of_numbers (f, x)
  % F of the column of X's elements that are not NaN; NaN if there are none.
  numbers = x(! isnan (x))(:);
  if isempty (numbers)
    out = cast (NaN, class (f (cast (1, class (x)))));
  else
    out = f (numbers);
  end
end
