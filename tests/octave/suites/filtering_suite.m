function tests = filtering_suite ()
  % Convolutions and filters at sizes that take several tiles, pieces and chunks.
  tests = localfunctions ();
end

% Their sums and products are exact in any order.
function x = small_numbers (dims, class_name = "double")
  x = cast (randi ([-3, 3], dims), class_name);
end

function check_convolution (x, kernel, shape)
  actual = gather (convn (gpuArray (x), gpuArray (kernel), shape));
  assert (isequaln (actual, convn (x, kernel, shape)), "%s %s by %s, '%s'", class (x), ...
          mat2str (size (x)), mat2str (size (kernel)), shape);
end

function cases = convolution_sizes ()
  cases = {[200, 190], [15, 15]; [200, 150], [3, 3]; [70, 200], [1, 40]; [200, 170], [37, 21]
           [5000, 1], [7, 1]; [1, 7000], [1, 700]; [4700, 3], [33, 2]; [3, 5000], [1, 20]
           [66, 70, 5], [3, 4, 3]; [64, 64, 3], [5, 5]; [4, 3, 5, 2, 3], [2, 3, 2, 2, 2]
           [90, 80], [88, 79]; [9, 1], [5000, 1]; [6000, 1], [5999, 1]; [20, 30], [70, 90]};
  cases = num2cell (cases, 2);
end

function test_convolutions_of_many_sizes_are_exact ()
  rand ("state", 1);
  for sizes = sampled (convolution_sizes (), 6)'
    for class_name = sampled ({"single", "double"}, 1)
      x = small_numbers (sizes{1}{1}, class_name{1});
      kernel = small_numbers (sizes{1}{2}, class_name{1});
      for shape = {"full", "same", "valid"}
        if ! strcmp (shape{1}, "valid") || all (sizes{1}{1}(1:2) >= sizes{1}{2}(1:2))
          check_convolution (x, kernel, shape{1});
          check_convolution (x, abs (kernel) + 1, shape{1});
        end
      end
    end
  end
end

function test_nan_and_inf_spread_as_on_the_host ()
  rand ("state", 2);
  for sizes = sampled (convolution_sizes ()([1, 4, 6, 9, 13]), 2)'
    [x, kernel] = deal (small_numbers (sizes{1}{1}), small_numbers (sizes{1}{2}));
    for odd = [NaN, Inf]
      [odd_x, odd_kernel] = deal (x, kernel);
      odd_x(randi (numel (x), 1, 2)) = odd;
      odd_kernel(end - 1) = odd;
      check_convolution (odd_x, kernel, "full");
      check_convolution (x, odd_kernel, "full");
    end
  end
end

function test_empty_operands_give_matlabs_sizes ()
  g = gpuArray (ones (3, 4));
  assert (gather (conv2 (g, [])), zeros (3, 4));
  assert (gather (conv2 (g, [], "same")), zeros (3, 4));
  assert (gather (conv2 (g(1:0, :), ones (2))), zeros (2, 5));
  assert (size (conv2 (g, ones (5), "valid")), [0, 0]);
end

function test_a_long_sum_in_single_stays_accurate ()
  count = 2^21;
  tenths = gpuArray.ones (count, 1, "single") / 10;
  assert (gather (conv (tenths, tenths, "valid")), single (count / 100), -1e-6);
end

function test_sizes_share_kernels ()
  run = @(side) gather (conv2 (gpuArray (ones (side)), gpuArray (ones (5)), "same"));
  run (128);
  [cost, ~] = cost_of (@() arrayfun (@(side) run (side)(1), [190, 250, 256]));
  assert ([cost.compiles, cost.launches <= 3], [0, 1]);
end

function a = stable_denominator (order)
  a = [1, 0.9 * (-1) .^ (1:order) / order];
end

function check_filter (b, a, x, dimension, tolerance)
  order = max (numel (a), numel (b)) - 1;
  initial = rand ([order, size(x)([1:dimension - 1, dimension + 1:end])], class (x));
  [y, final] = filter (b, a, gpuArray (x), initial, dimension);
  [expected, expected_final] = filter (b, a, x, initial, dimension);
  assert (gather (y), expected, tolerance);
  assert (gather (final), expected_final, tolerance);
end

function test_long_and_many_lines_are_filtered ()
  rand ("state", 3);
  cases = {[20011, 1], 1, 1; [20011, 1], 1, 5; [1500, 7], 1, 16; [9, 1100, 2], 2, 2
           [300, 40], 2, 3; [1300, 2], 1, 17; [2, 900], 2, 300};
  for row = sampled (num2cell (cases, 2), 2)'
    [dims, dimension, order] = row{1}{:};
    check_filter (rand (1, order + 1), stable_denominator (order), rand (dims), dimension, 1e-11);
  end
  check_filter ([1, 2], [2, -1, 0.5], rand (5000, 2, "single"), 1, 1e-5);
  check_filter ([1, 2i], [1, -0.6i, 0.3], rand (5000, 2) + 1i, 1, 1e-13);
  check_filter (rand (1, 400), 2, rand (5000, 2), 1, 1e-11);
end

% Its state is 1e8 times as sensitive as its output. The host errs by about 1e-8 itself.
function test_chunks_cost_a_narrow_filter_no_accuracy ()
  rand ("state", 4);
  a = poly (0.99 * [1, 1, 1, 1]);
  x = rand (40000, 1);
  for b = {poly([1, 1, 1, 1]), sum(a)}
    assert (gather (filter (b{1}, a, gpuArray (x))), filter (b{1}, a, x), 1e-6);
  end
end

function test_a_recurrence_keeps_nan_inf_and_zero ()
  x = zeros (20000, 1);
  x(15000) = 1;
  odd = ones (20000, 1);
  odd(300) = Inf;
  like_host ({"filter ([1, 1], [1, -512], x)", "filter ([1, 1], [1, -2^-9], odd)", ...
              "filter (1, [1, -0.5], odd)", "filter ([1, 1, 1], [1, -0.5], odd)"}, ...
             struct ("x", x, "odd", odd), 4);
end

function test_filter_takes_matlabs_forms ()
  x = magic (4);
  expected = filter ([1, 2, 3], 1, x, repmat ([5; 6], 1, 4));
  assert (gather (filter ([1, 2, 3], 1, gpuArray (x), [5, 6])), expected);
  assert (gather (filter ([2, 1], 1, gpuArray (x), [], 3)), 2 * x);
end

function test_bad_arguments_are_named ()
  g = gpuArray (magic (4));
  assert_error (@() conv (g, 1:2), "must be vectors");
  assert_error (@() conv2 (cat (3, g, g), 1), "vectors or matrices");
  assert_error (@() conv2 (g, g, "middle"), "'full', 'same' or 'valid'");
  assert_error (@() filter (1, [0, 1], g), "must be nonzero");
  assert_error (@() filter (1, gpuArray ([0, 1]), g), "must be nonzero");
  assert_error (@() filter (1, [], g), "must be nonzero");
  assert_error (@() filter (1:3, 1, g, ones (3, 4)), "initial conditions");
  assert_error (@() filter (1:3, 1, g, ones (2, 3)), "must be 2x4");
  assert_error (@() filter (1, 1, g, [], 99), "32 dimensions");
  assert_error (@() deconv (g, 1), "must be vectors");
end
