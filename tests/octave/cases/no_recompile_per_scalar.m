% Changing a host scalar from one pass of a loop to the next costs no new compilation.
x = gpuArray([1 2 3 4]);
gather(x .* 7 + 7);
before = blazer.stats().compiles;
for s = 1000 + (1:1000)
  assert(isequal(gather(x .* s + s), [2 3 4 5] .* s));
end
assert(blazer.stats().compiles - before <= 1);
