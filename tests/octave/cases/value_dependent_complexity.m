% Whether a device result is complex never depends on its values: real input needing a complex answer is an error.
ops = {@sqrt, @log, @(v) v .^ 0.5};  at4 = [2, log(4), 2];
for t = 1:3
  assert(gather(ops{t}(gpuArray(4))), at4(t), -4 * eps);
  raised = false;
  try, gather(ops{t}(gpuArray([4 -9]))); catch, raised = true; end
  assert(raised, 'operation %d accepted negative real input', t);
end
assert(gather(gpuArray([-2 3]) .^ 2), [4 9]);
r = sqrt(complex(gpuArray([4 -9])));
assert(gather(real(r)), [2 0], 1e-14);  assert(gather(imag(r)), [0 3], 1e-14);
assert(~isreal(r(1)));
z = gpuArray([1+2i, 3-1i]);
assert(~isreal(z + conj(z)));
