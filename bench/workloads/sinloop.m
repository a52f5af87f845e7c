function y = sinloop (x)
  % A user's scalar function for each element. The host runs it on the whole array, its fastest way.
  if isgpuarray (x)
    y = arrayfun (@iterate_sine, x);
  else
    y = iterate_sine (x);
  end
end

function y = iterate_sine (x)
  y = 1;
  for k = 1:10, y = sin (x .* y); end
end
