function tests = product_suite ()
  % Matrix products. The factors are small whole numbers, so every order of summing is exact.
  tests = localfunctions ();
end

function x = whole (type, varargin)
  x = randi ([-4 4], varargin{:});
  if strncmp (type, "complex", 7)
    x = complex (x, randi ([1 4], varargin{:}));
  end
  x = cast (x, type(end - 5:end));
end

function test_products_of_every_size_and_orientation ()
  rand ("state", 1);
  sizes = {[3 4 2], [1 300 1], [150 170 1], [1 170 150], [150 1 140], [140 150 130], [500 3 3]};
  forms = {"a * b", "at.' * b", "a * bt.'", "at' * b", "a * bt'", "at' * bt'", "conj (a) * b"};
  for type = sampled (float_types (), 1)
    for dims = sampled (sizes, 4)
      [m, k, n] = num2cell (dims{1}){:};
      inputs = struct ("a", whole (type{1}, m, k), "at", whole (type{1}, k, m), ...
                       "b", whole (type{1}, k, n), "bt", whole (type{1}, n, k));
      like_host (forms, inputs, 1);
    end
  end
end

function test_a_product_ignores_what_its_memory_held ()
  for type = sampled (float_types (), 1)
    a = gpuArray (whole (type{1}, 150, 150));
    for f = {@(a) a * a, @(a) a' * a, @(a) a * a(:, 1)}
      expected = f{1} (gather (a));
      spoiled = gpuArray (NaN * expected);
      clear spoiled
      assert (gather (f{1} (a)), expected);
    end
  end
end

function test_blocks_and_other_views_are_factors ()
  rand ("state", 2);
  forms = {"a(3:40, 2:30) * b(5:33, 4:20)", "a(3:40, 2:30)' * b(2:39, :)", ...
           "a(:, 1:2:end) * b(1:20, :)", ...
           "a(1:2:end, :) * b", "a(:, end:-1:1) * b", "a(7, :) * b", "a * b(9, :)'", ...
           "repmat (a(:, 1), 1, 40) * b", "reshape (a, 20, 80)' * b(1:20, :)", "(a')' * b", ...
           "a(:, 1:20)' * a(:, 1:20)", "a(:, 1:20)' * a(:, 2:21)", "a.' * a", "(a + 1)' * b"};
  for type = sampled ({"double", "complex single"}, 1)
    like_host (forms, struct ("a", whole (type{1}, 40, 40), "b", whole (type{1}, 40, 40)), 1);
  end
end

function test_types_combine_as_on_the_host ()
  rand ("state", 3);
  inputs = struct ("d", whole ("double", 9, 9), "s", whole ("single", 9, 9), ...
                   "z", whole ("complex double", 9, 9), "i", int8 (9 * whole ("double", 9, 9)));
  like_host ({"d * s", "s * z", "z * d", "z * d(:, 1)", "d * z(:, 1)", "(d > 0) * (s > 0)", ...
              {"i * d", "int8 (double (i) * d)"}, "mtimes (d, s, d)", "d * magic (9)"}, inputs, 1);
end

function test_an_adjoint_factor_is_not_copied ()
  a = gpuArray (complex (rand (60, 50), 1));
  b = gpuArray (complex (rand (60, 40), 1));
  wait (gpuDevice ());
  assert (cost_of (@() a' * b).launches, 0);
  assert (cost_of (@() gather (a' * b)).launches, 1);
  assert (cost_of (@() gather (a(2:59, 3:40)' * b(1:58, :))).launches, 1);
end

function test_a_gram_matrix_is_exactly_hermitian ()
  rand ("state", 4);
  a = gpuArray (complex (rand (101, 67), rand (101, 67)));
  assert (ishermitian (gather (a' * a)) && ishermitian (gather (a * a')));
  assert (gather (a' * a), gather (a)' * gather (a), 1e-12);
end

function test_a_long_product_of_singles_does_not_stall ()
  n = 2^24 + 2^22;
  assert (gather (ones (2, n, "single", "gpuArray") * ones (n, 1, "single", "gpuArray")), ...
          single ([n; n]));
end

function test_factors_must_conform ()
  a = ones (2, 3, "gpuArray");
  assert_error (@() a * a, "nonconformant.*2x3 and 2x3");
  assert_error (@() ones (3, 2, 2) * a, "2-D");
end
