function tests = whole_number_suite ()
  % Bits, divisors, digits and bytes at the limits of their types.
  tests = localfunctions ();
end

function test_shifts_lose_the_bits_that_leave ()
  counts = [-200, -64, -63, -32, -8, -7, -1, 0, 1, 7, 8, 31, 32, 63, 64, 200];
  for type = sampled ({"int8", "uint8", "int32", "uint32", "int64", "uint64"}, 2)
    x = [intmin(type{1}); -5; 1; 77; intmax(type{1})];
    expected = shifted_bits (repmat (x, size (counts)), repmat (counts, size (x)));
    assert (gather (bitshift (gpuArray (x), counts)), expected);
  end
  assert (gather (bitshift (gpuArray (1), [53, 63, 64])), [2^53, 2^63, 0]);
end

function test_bit_functions_refuse_what_has_no_bits ()
  x = gpuArray ([1, 2]);
  cases = {@() bitand(x, 0.5), "bitand"; @() bitor(-x, 1), "bitor"; @() bitxor(x, NaN), "bitxor";
           @() bitand(int8 (x), 128), "bitand"; @() bitshift(x, 0.5), "bitshift";
           @() bitget(uint8 (x), 9), "bitget"; @() bitset(x, 0), "bitset";
           @() bitcmp(x * 200, "uint8"), "assumed type"; @() gcd(x, 1.5), "gcd";
           @() lcm(x, Inf), "lcm"; @() factorial(-int8 (x)), "factorial"};
  for k = sampled (1:rows (cases), 3)
    assert_error (@() gather (cases{k, 1} ()), [cases{k, 2} ": the inputs must be whole"]);
  end
  assert_error (@() bitand (int8 (x), int16 (1)), "int8.*int16");
  assert_error (@() bitand (int8 (x), 1, "uint8"), "must be its own");
  assert_error (@() bitand (x, 1, "double"), "integer class");
  assert_error (@() idivide (x, 2), "integer class");
end

function test_primes ()
  assert (find (gather (isprime (gpuArray (0:2e5)))) - 1, primes (2e5));
  % The least numbers that pass for the first 1, 2, 3, 4, 5, 6, 7 and 9 primes as bases.
  impostors = [uint64([2047, 1373653, 25326001, 3215031751, 2152302898747, 3474749660383, ...
                       341550071728321]), uint64(149491) * 747451 * 34233211];
  assert (! any (gather (isprime (gpuArray (impostors)))));
  % 2^64 less each of these is prime.
  below = intmax ("uint64") - uint64 (0:199);
  assert (find (gather (isprime (gpuArray (below)))), [59, 83, 95, 179, 189]);
end

function test_divisors_of_the_widest_integers ()
  big = intmax ("int64");
  x = gpuArray ([big, -big, intmin("int64"), 0, 0]);
  y = int64 ([49, 2, 6, -5, 0]);
  assert (gather (gcd (x, y)), int64 ([49, 1, 2, 5, 0]));
  assert (gather (lcm (x, y)), [big, big, big, 0, 0]);
  assert (gather (factorial (gpuArray (uint64 ([20, 21])))), ...
          [uint64(prod (1:18)) * 380, intmax("uint64")]);
  assert (gather (nextpow2 (gpuArray (bitshift (uint64 (1), 60) + [0, 1]))), uint64 ([60, 61]));
end

function test_idivide_keeps_every_digit ()
  big = intmax ("int64");
  half = bitshift (big, -1);
  x = gpuArray ([big, -big]);
  assert (gather (idivide (x, int64 (2))), [half, -half]);
  assert (gather (idivide (x, 2, "floor")), [half, -half - 1]);
  assert (gather (idivide (x, int64 (-2), "ceil")), [-half, half + 1]);
end

function test_rounding_to_digits ()
  x = gpuArray ([pi * 1e-310, pi * 1e-20, -pi, pi * 1e20, realmax, 0, Inf, NaN]);
  assert (gather (round (x, 3, "significant"))([1:4, 6:8]), ...
          [3.14e-310, 3.14e-20, -3.14, 3.14e20, 0, Inf, NaN], -4 * eps);
  assert (gather (round (x, 22)), [0, 3.14e-20, gather(x(3:end))], -eps);
  assert (gather (round (x, 700)), gather (x));
  assert (gather (round (x(1:4), -400)), zeros (1, 4));
  assert_error (@() round (x, 0, "significant"), "1 or more");
  assert_error (@() round (x, 1.5), "whole number");
end

function test_ties ()
  x = gpuArray ([-2.5, -1.5, 0.5, 1.5, 1.75]);
  expected = struct ("fromzero", [-3, -2, 1, 2, 2], "tozero", [-2, -1, 0, 1, 2], ...
                     "even", [-2, -2, 0, 2, 2], "odd", [-3, -1, 1, 1, 2], ...
                     "plusinf", [-2, -1, 1, 2, 2], "minusinf", [-3, -2, 0, 1, 2]);
  for [values, name] = expected
    assert (gather (round (x, "TieBreaker", name)), values);
  end
end

function test_exponents_reach_the_subnormals ()
  x = [realmax, 1, realmin, 3 * 2^-1074, 0, -Inf];
  [f, e] = log2 (gpuArray (x));
  assert (gather (pow2 (f, e)), x);
  assert (gather (e), [1024, 1, -1021, -1072, 0, 0]);
  assert (gather (eps (gpuArray (x))), eps (x));
end

function test_whole_roots_are_exact ()
  roots = (-99:99)';
  degrees = [1, 3, 5, 7];
  assert (gather (nthroot (gpuArray (roots .^ degrees), degrees)), repmat (roots, 1, 4));
end

function test_typecast_checks_its_sizes ()
  assert_error (@() typecast (gpuArray (uint8 (1:3)), "uint16"), "3 bytes");
  assert_error (@() typecast (gpuArray (ones (2)), "uint8"), "vector");
  assert (gather (typecast (gpuArray (1:4), "double complex")), [1 + 2i, 3 + 4i]);
end

function test_host_and_device_arguments_mix ()
  x = gpuArray ([1, 2, 3]);
  assert (gather (polyval (x, [1; 2])), [6; 11]);
  assert (gather (merge (gpuArray (false), x, 7)), 7);
  assert (gather (bsxfun (@bitshift, uint8 ([1; 3]), x)), uint8 ([2, 4, 8; 6, 12, 24]));
  [~, ~, z] = cart2pol (x, 1, 5);
  assert (gather (z), [5, 5, 5]);
end

function test_formulas_fuse ()
  x = gpuArray ([1, 2, 3]);
  formula = @() gather (polyval ([1, 2], normcdf (besselj (0, x))) + round (bitand (x, 1), 2));
  assert (cost_of (formula).launches, 1);
end
