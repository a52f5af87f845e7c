% Changing array sizes from one pass of a loop to the next costs a bounded number of compilations.
for n = 2000 + (1:1000)
  assert(isequal(gather(sum(gpuArray(ones(3, n)) .* 2 + 1, 2)), [3; 3; 3] .* n));
end
assert(blazer.stats().compiles <= 4);
