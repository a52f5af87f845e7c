function tests = huge_suite ()
  % The algorithms past 2^31 elements. A test does nothing on a device that lacks the memory.
  tests = localfunctions ();
end

function enough = has_gigabytes (count)
  device = gpuDevice ();
  is_pocl = numel (sampled (1:2, 1)) == 1;
  enough = device.AvailableMemory > count * 2^30 && ! is_pocl;
end

function test_masks_and_lists_reach_the_end ()
  if ! has_gigabytes (12), return; end
  free = onCleanup (@() blazer.free ());
  n = 2^31 + 9;
  x = zeros (n, 1, "uint8", "gpuArray");
  x([n, 5, n - 8, n]) = uint8 ([1 2 3 4]);
  assert (gather (find (x)), [5; n - 8; n]);
  assert (gather (x(x > 2)), uint8 ([3; 4]));
end

function test_scans_and_sorts_reach_the_end ()
  if ! has_gigabytes (70) || strcmp (gpuDevice ().Backend, "cpu"), return; end
  free = onCleanup (@() blazer.free ());
  n = 2^31 + 9;
  x = zeros (n, 1, "single", "gpuArray");
  x([n, 5, n - 8]) = [-1 2 3];
  assert (gather (cumsum (x)([4, 5, n - 8, n])), single ([0; 2; 5; 4]));
  assert (gather (nth (2, @sort, x)([1, 2, n - 1, n])), [n; 1; 5; n - 8]);
end
