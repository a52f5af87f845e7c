function tests = stream_suite ()
  % gpurng's forms and generators, and parallel.gpu.RandStream.
  tests = localfunctions ();
end

function values = drawn (count)
  values = gather (rand (1, count, "gpuArray"));
end

% The recurrence itself, whose products a double holds exactly.
function values = mrg32k3a (count)
  [x, y] = deal (repmat (12345, 1, 3));
  values = zeros (1, count);
  for k = 1:count
    x = [x(2:3), double(mod (int64 (1403580 * x(2) - 810728 * x(1)), 4294967087))];
    y = [y(2:3), double(mod (int64 (527612 * y(3) - 1370589 * y(1)), 4294944443))];
    values(k) = (x(3) - y(3) + 4294967087 * (x(3) <= y(3))) * (1 / 4294967088);
  end
end

function test_comb_recursive_follows_its_recurrence ()
  restore = onCleanup (@() gpurng ("default"));
  expected = mrg32k3a (300);
  assert (expected(1:3), [0.1270111220, 0.3185275654, 0.3091860156], 1e-10);
  gpurng (0, "CombRecursive");
  assert ([drawn(1), drawn(0), drawn(199)], expected(1:200));
  normals = -sqrt (2) * erfcinv (2 * expected(201:250));
  assert (gather (randn (5, 10, "gpuArray"))(:)', normals, 1e-9);
  assert (gather (rand (1, 50, "single", "gpuArray")), single (expected(251:300)), 2e-7);
  % The first value of L'Ecuyer's second stream.
  gpurng (1);
  assert (drawn (1), 0.7595818622, 1e-10);
end

function test_every_form_of_gpurng ()
  restore = onCleanup (@() gpurng ("default"));
  for name = {"threefry", "philox", "combRecursive"}
    gpurng (5, upper (name{1}));
    assert ({gpurng().Type, gpurng().Seed}, {name{1}, uint32(5)});
    first = drawn (4);
    saved = parallel.gpu.rng (name{1});
    assert (gpurng ().Seed, uint32 (0));
    parallel.gpu.rng (5);
    rng (1);
    assert (drawn (4), first);
    second = drawn (4);
    gpurng ("shuffle");
    assert (gpurng ().Type, name{1});
    assert (! isequal (drawn (4), first));
    gpurng (saved);
    assert (drawn (4), second);
  end
  assert_error (@() gpurng (-1), "seed");
  assert_error (@() gpurng (struct ("Type", "philox")), "struct");
end

function test_a_stream_is_apart_from_the_devices ()
  gpurng ("default");
  stream = parallel.gpu.RandStream ("Threefry", "Seed", 1);
  assert ({stream.Type, stream.Seed, stream.NormalTransform}, ...
          {"Threefry4x64_20", uint32(1), "BoxMuller"});
  first = rand (stream, 1, 2);
  state = stream.State;
  assert (drawn (2), [0.3640, 0.5421], 1e-4);
  assert (isgpuarray (first));
  assert (gather ([first, rand(stream, 1, 2)]), [0.1404, 0.8197, 0.1073, 0.4131], 1e-4);
  stream.State = state;
  assert (gather (rand (stream, 1, 2)), [0.1073, 0.4131], 1e-4);
  reset (stream, 0);
  assert (gather (randn (stream, 1, 2, "single")), single ([-1.3724, -0.3716]), 1e-4);
  reset (stream);
  assert_error (@() rand (stream, 2, "quad"), "quad");
  assert (gather (randi (stream, 5, 1, 6)), [2, 3, 4, 4, 1, 5]);
  assert (drawn (2), [0.6543, 0.7436], 1e-4);
  assert_error (@() parallel.gpu.RandStream ("dice"), "dice");
  assert_error (@() parallel.gpu.RandStream ("Philox", "NormalTransform", "Polar"), "BoxMuller");
end

function test_the_global_stream ()
  restore = onCleanup (@() gpurng ("default"));
  gpurng (1, "Threefry");
  original = parallel.gpu.RandStream.getGlobalStream ();
  assert (original.Seed, uint32 (1));
  assert ([drawn(1), gather(rand (original)), drawn(1)], [0.1404, 0.8197, 0.1073], 1e-4);
  stream = parallel.gpu.RandStream ("CombRecursive", "NormalTransform", "Inversion");
  previous = parallel.gpu.RandStream.setGlobalStream (stream);
  assert (drawn (2), mrg32k3a (2));
  reset (stream);
  assert (drawn (2), mrg32k3a (2));
  parallel.gpu.RandStream.setGlobalStream (previous);
  assert (drawn (1), 0.4131, 1e-4);
  assert (gather (rand (stream)), mrg32k3a (3)(3));
end

function test_a_users_function_draws_under_every_generator ()
  restore = onCleanup (@() gpurng ("default"));
  for generator = {"Threefry", "Philox", "CombRecursive"}
    gpurng (1, generator{1});
    values = gather (arrayfun (@(x) x + rand (), gpuArray.zeros (1, 4000)));
    assert (numel (unique (values)) == 4000 && abs (mean (values) - 0.5) < 0.02);
  end
end
