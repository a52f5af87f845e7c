function items = sampled_off_cpu (items, count)
  % As sampled, for sweeps of thousands of kernels: a GPU takes a sample too, four times as large.
  % With BLAZER_TEST_SHARD set, as by `make stress`, nothing is sampled.
  if isempty (getenv ("BLAZER_TEST_SHARD")) && ! strcmp (gpuDevice ().Backend, "cpu")
    items = sampled (items, count);
    items = items(1:max (1, floor (numel (items) / (4 * count))):end);
  end
end
