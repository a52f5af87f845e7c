function items = sampled (items, count)
  % All of ITEMS; but a seeded sample of COUNT where OpenCL runs on a CPU, which compiles slowly.
  device = gpuDevice ();
  is_slow = strcmp (device.Backend, "opencl") && any (regexp (device.Name, "^(pthread|cpu)"));
  if is_slow && numel (items) > count
    state = rand ("state");
    rand ("state", numel (items));
    items = items(sort (randperm (numel (items), count)));
    rand ("state", state);
  end
end
