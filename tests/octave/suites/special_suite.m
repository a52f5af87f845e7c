function tests = special_suite ()
  % Special functions over their ranges. Errors are in units of eps, relative to the value.
  tests = localfunctions ();
end

function types = float_types ()
  types = sampled ({"double", "single"}, 1);
end

function assert_close (actual, expected, ulps, scale = abs (expected))
  % Values beyond the range of ACTUAL's class are left out, but most must remain.
  actual = gather (actual);
  type = class (actual);
  counted = scale > realmin (type) / eps (type) & scale < realmax (type);
  assert (mean (counted(:)) > 0.2);
  errors = abs (double (actual) - expected) ./ scale / double (eps (type)) ./ ulps;
  place = find (counted & ! (errors <= 1), 1);
  assert (isempty (place), "element %d is %.17g, not %.17g", place, actual(place), expected(place));
end

function x = held (x)
  % Both classes hold these, and the host works on them in double.
  x = double (single (x));
end

function test_degrees_are_exact_at_right_angles ()
  for type = float_types ()
    x = gpuArray (cast ([-270, -180, -90, 0, 90, 180, 270, 360, 90 * 2^70], type{1}));
    [s, c, t, h] = gather (sind (x), cosd (x), tand (x), sinpi (x / 180));
    assert (s, cast ([1, 0, -1, 0, 1, 0, -1, 0, 0], type{1}));
    assert (c, cast ([0, -1, 0, 1, 0, -1, 0, 1, 1], type{1}));
    assert (t, cast ([Inf, 0, -Inf, 0, Inf, 0, -Inf, 0, 0], type{1}));
    assert (h, s);
    assert (gather (tand (x(1:8) + 45)), cast ((-1) .^ (1:8), type{1}));
    assert (gather (atan2d (sind (x(3:6)), cosd (x(3:6)))), cast ([-90, 0, 90, 180], type{1}));
  end
  assert (gather (sind (gpuArray (30))), sind (30));
end

function test_error_functions ()
  x = held ([-26:0.0371:26, 10 .^ (-30:0.7:30)]);
  p = held ([-1:1 / 997:1, 1 - 2 .^ -(1:24), 10 .^ (-30:-1)]);
  % One of Newton's steps gives the host's erfinv its last digits.
  roots = erfinv (p);
  miss = merge (abs (p) > 0.5, sign (p) .* (1 - abs (p) - erfc (abs (roots))), erf (roots) - p);
  roots -= miss .* exp (roots .^ 2) * sqrt (pi) / 2;
  for type = float_types ()
    g = gpuArray (cast (x, type{1}));
    % The host's square is rounded.
    assert_close (erfcx (g), erfcx (x), 20 + min (x .^ 2, 700));
    assert_close (erfi (g), erfi (x), 20 + min (x .^ 2, 700));
    assert_close (dawson (g), dawson (x), 24);
    assert_close (erfinv (gpuArray (cast (p, type{1}))), roots, 8);
  end
end

function test_erfcinv_inverts_erfc_in_the_far_tail ()
  x = 0.5:0.0137:26.5;
  assert_close (erfcinv (gpuArray (erfc (x))), x, 6);
  assert (gather (erfcinv (gpuArray ([0, 1, 2, -1, 3, NaN]))), [Inf, 0, -Inf, NaN, NaN, NaN]);
end

function test_gamma_functions ()
  x = held ([0.003:0.0173:30, 10 .^ (-30:0.7:30)]);
  near = x(x < 1e4);
  for type = float_types ()
    g = gpuArray (cast (x, type{1}));
    assert_close (gammaln (g), gammaln (x), 8);
    assert_close (psi (gpuArray (cast (near, type{1}))), psi (near), 64, ...
                  max (1, abs (psi (near))));
    assert_close (expint (g), real (expint (x)), 256);
    % beta (x, 1) is 1 / x, where a difference of gammaln would lose every digit.
    assert_close (betaln (g, 1), -log (x), 16, max (1, abs (log (x))));
    for k = [1, 2, 7, 20]
      assert_close (psi (k, g(1:1000)), psi (k, x(1:1000)), 64);
    end
  end
  x = -[0.3, 1.5, 7.75, 100.1];
  assert_close (psi (gpuArray (x)), psi (1 - x) - pi * cospi (x) ./ sinpi (x), 1024);
  assert_close (gammaln (gpuArray (x(2:3))), gammaln (x(2:3)), 8);
end

function test_incomplete_gamma ()
  % For a whole A, the upper tail is a sum of Poisson terms, and the lower is the rest of them.
  for a = [1, 4, 30, 99, 100, 700]
    x = held (a * [0.3:0.0173:2.4]');
    terms = cumprod ([exp(-x / 2), x ./ (1:4 * a + 60)], 2) .* exp (-x / 2);
    keep = x < 1300;
    for type = float_types ()
      g = gpuArray (cast (x(keep), type{1}));
      bound = 48 + 4 * abs (x(keep) - a);
      assert_close (gammainc (g, a, "upper"), sum (terms(keep, 1:a), 2), bound);
      assert_close (gammainc (g, a), sum (terms(keep, a + 1:end), 2), bound);
    end
  end
  x = 10 .^ (-12:0.1:2);
  assert_close (gammainc (gpuArray (x), 0.5, "upper"), erfc (sqrt (x)), 16 + 2 * x);
  assert_close (gammainc (gpuArray (x), 1e-20, "upper"), 1e-20 * real (expint (x)), 256);
  assert (gather (gammainc (gpuArray ([1, realmax]), [1e-30, realmax / 4])), [1, 1]);
  a = 10 .^ (10:2:30);
  assert_close (gammainc (gpuArray (a), a), 0.5 + 1 ./ sqrt (18 * pi * a), 16);
  assert (gather (gammainc (gpuArray ([0, 0, 1, Inf, 1, NaN]), [0, 1, 0, 1, Inf, 1])), ...
          [1, 0, 1, 1, 0, NaN]);
end

function test_incomplete_beta ()
  % For whole A and B, the tails are sums of binomial terms.
  x = (1:127)' / 128;
  for shape = [1, 1; 3, 40; 60, 2; 90, 99; 100, 100; 150, 260]'
    [a, b] = num2cell (shape){:};
    n = a + b - 1;
    terms = 1;
    for k = 1:n
      terms = [terms .* (1 - x), 0 * x] + [0 * x, terms .* x];
    end
    for type = float_types ()
      g = gpuArray (cast (x, type{1}));
      assert_close (betainc (g, a, b), sum (terms(:, a + 1:end), 2), 32 + 8 * n);
      assert_close (betainc (g, a, b, "upper"), sum (terms(:, 1:a), 2), 32 + 8 * n);
    end
  end
  assert_close (betainc (gpuArray (x), 0.5, 0.5), asin (sqrt (x)) * 2 / pi, 32);
  assert (gather (betainc (gpuArray ([0, 1, 0.5, NaN]), 1e9, 1e9)), [0, 1, 0.5, NaN], 1e-10);
end

function test_bessel_functions ()
  % The bounds are the host's, whose error grows with the order and the argument.
  order = held ([0, 1, 2, 5, -3, 0.5, -0.3, 1e-9, 7.7, -12.25, 40, 90.5]);
  x = held ([10 .^ (-6:0.5:0), 1.05:0.173:30, 10 .^ (1.5:0.1:4)])';
  bound = 256 + 16 * abs (order) .* (1 + abs (log (x)));
  [j, y] = deal (besselj (order, x), bessely (order, x));
  waves = x > abs (order) | order < 0 & order != fix (order);
  for type = float_types ()
    g = gpuArray (cast (x, type{1}));
    assert_close (besselj (order, g), j, bound, merge (waves, hypot (j, y), abs (j)));
    assert_close (bessely (order, g), y, bound, hypot (j, y));
    assert_close (besseli (abs (order), g, 1), besseli (abs (order), x, 1), bound);
    assert_close (besselk (order, g, 1), besselk (order, x, 1), bound);
    assert_close (besseli (order, g), besseli (order, x), 8 * bound);
    assert_close (besselk (order, g), besselk (order, x), bound);
  end
end

function test_bessel_functions_of_high_order ()
  % Neither exp (x) nor the scaled value is in range for some of these.
  order = [1500, 2000, 9000];
  x = [1000; 1400; 2100; 6000; 9000];
  for f = {@besselj, @bessely, @besseli, @besselk}
    assert_close (f{1} (order, gpuArray (x)), real (f{1} (order, x)), 1e6);
  end
end

function test_bessel_functions_at_their_limits ()
  x = gpuArray ([0, 0, Inf, NaN]);
  order = [0, 1, 0, 0];
  assert (gather (besselj (order, x)), [1, 0, 0, NaN]);
  assert (gather (bessely (order, x)), [-Inf, -Inf, 0, NaN]);
  assert (gather (besseli (order, x)), [1, 0, Inf, NaN]);
  assert (gather (besselk (order, x)), [Inf, Inf, 0, NaN]);
  x = gpuArray ([1e-300, 1e-300, 1e300, 1e-20]);
  order = [300, 1, 0, 50];
  assert (gather (besselj (order, x)), [0, 5e-301, 0, 0], [0, 1e-315, 1e-150, 0]);
  assert (gather (bessely (order, x)), [-Inf, -2e300 / pi, 0, -Inf], [0, 1e285, 1e-150, 0]);
  assert (gather (besselk (order, x)), [Inf, 1e300, 0, Inf], -4 * eps);
  assert_close (besselj (0:3, gpuArray (-2.5)), real (besselj (0:3, -2.5)), 256);
  assert_close (besseli (0:3, gpuArray (-2.5)), real (besseli (0:3, -2.5)), 64);
end

function test_normal_distribution_with_no_deviation ()
  x = gpuArray ([0, 1, 2]);
  assert (gather (normcdf (x, 1, 0)), [0, 1, 1]);
  assert (gather (normcdf (x, 1, 0, "upper")), [1, 0, 0]);
  assert (gather (normpdf (x, 1, [0, -1, NaN])), NaN (1, 3));
  assert (gather (norminv (x / 2, 1, [1, 1, -1])), [-Inf, 1, NaN]);
end

function test_domain_errors_name_the_function ()
  x = gpuArray ([1, -0.5]);
  cases = {@() bessely(0, x), "bessely: a negative X"; @() besselk(0, x), "besselk: a negative X";
           @() besselj(0.5, x), "besselj: a negative X"; @() besseli(x * 1e5, 1), "beyond 10000";
           @() gammainc(1, x), "gammainc: .* not be negative"; @() betaln(x, 1), "betaln";
           @() betainc(x, 1, 1), "betainc: X must"; @() betainc(0.5, 1, x), "betainc";
           @() psi(1, x), "psi: K must"; @() psi(x + 1, 1), "psi: K must";
           @() nthroot(x, 2), "nthroot: a negative"; @() realpow(x, 0.5), "REALPOW"};
  for k = sampled (1:rows (cases), 3)
    assert_error (@() gather (cases{k, 1} ()), cases{k, 2});
  end
  assert_error (@() gammainc (x, 1, "middle"), "lower");
  assert_error (@() besselj (0, x, 2), "0 or 1");
end

function test_other_forms_fall_back ()
  z = gpuArray (1 + 2i);
  for f = {@() besselj(0, z), @() erfcx(z), @() besselj(2e4, real (z)), @() gammainc(-1, real (z))}
    assert_error (f{1}, "no device version");
  end
end
