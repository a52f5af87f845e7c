function tests = interpolation_suite ()
  % Grids of every kind, the cubic methods, and griddedInterpolant.
  tests = localfunctions ();
end

function grids = sample_grids ()
  rand ("state", 1);
  grids = {(1:300) / 4, linspace(0.1, 7, 300), cumsum(0.1 + rand (1, 300))};
end

function test_each_kind_of_grid_finds_its_cells ()
  for x = sample_grids ()
    v = rand (1, 300);
    q = [x{1}, x{1} - eps(x{1}(end)), x{1}(end) * rand(1, 200), Inf];
    like_host ({"interp1 (x, v, q)", "interp1 (gather (x), v, q, 'previous')", ...
                "interp1 (flip (x), flip (v), q, 'linear', -1)", "interp1 (x, v, q, 'next')"}, ...
               struct ("x", x{1}, "v", v, "q", q), 256);
  end
end

function test_points_in_no_order_are_sorted ()
  like_host ({"interp1 (x, [v; -v]', 0:0.5:9)", "interp1 (gather (x), v, 2.5)"}, ...
             struct ("x", [3, 1, 8, 2], "v", [5, 6, 7, 9]), 4);
end

function test_options_come_in_either_order ()
  like_host ({"interp1 (1:4, v, q, 0)", "interp1 (1:4, v, q, 0, 'nearest')", ...
              "interp1 (1:4, v, q, 'extrap', 'linear')", "interp1 (1:4, v, q, 'linear', [])"}, ...
             struct ("v", [5, 6, 8, 9], "q", [0, 1.25, 4, 7]));
end

function test_splines_and_pchip_agree_at_any_length ()
  x = sample_grids (){3};
  for count = sampled ([2, 3, 4, 5, 300], 2)
    v = rand (count, 2) - 0.5;
    q = linspace (x(1) - 0.1, x(count) + 0.1, 500)';
    like_host ({{"interp1 (x, v, q, 'spline')", "interp1 (x, v, q, 'spline', 'extrap')"}, ...
                {"interp1 (x, v, q, 'pchip')", "interp1 (x, v, q, 'pchip', 'extrap')"}}, ...
               struct ("x", x(1:count), "v", v, "q", q), 4096);
  end
end

function test_makima_has_the_weighted_slopes ()
  v = [0, 0, 0, 1, 3, 4, 4];
  rises = [0, 0, diff(v), -1, -2];
  weights = abs (diff (rises)) + abs (rises(1:end - 1) + rises(2:end)) / 2;
  [left, right] = deal (weights(3:end), weights(1:end - 2));
  slopes = (left .* rises(2:end - 2) + right .* rises(3:end - 1)) ./ max (left + right, eps);
  middles = (v(1:end - 1) + v(2:end)) / 2 - diff (slopes) / 8;
  assert (gather (interp1 (gpuArray (v), 1.5:6.5, "makima")), middles, 1e-14);
end

function test_cubic_is_keys_convolution ()
  rand ("state", 2);
  v = rand (6, 3);
  [down, across] = deal ((1:0.25:6)', 1:0.125:3);
  assert (gather (interp1 (gpuArray (v), down, "cubic")), plain_cubic (v, down), 1e-14);
  assert (gather (interp2 (gpuArray (v), across, down, "cubic")), ...
          plain_cubic (plain_cubic (v, down)', across)', 1e-14);
  x = (1:6) .^ 2;
  assert (gather (interp1 (x, gpuArray (v), 7, "cubic")), interp1 (x, v, 7, "spline"), 1e-14);
end

function test_cubic_in_three_dimensions_is_exact_for_quadratics ()
  f = @(x, y, z) x .^ 2 .* y - z .^ 2 + x .* y .* z;
  [x, y, z] = meshgrid (1:4, 0:2:8, 3:-1:1);
  q = {[1.2, 3.9], [7.5, 0.3], [2.5, 1.1]};
  assert (gather (interp3 (x, y, z, gpuArray (f (x, y, z)), q{:}, "cubic")), f (q{:}), 1e-12);
end

function test_a_point_keeps_its_value_beside_nan_and_inf ()
  v = [1, NaN, 3, Inf, 5];
  for method = {"linear", "cubic"}
    assert (gather (interp1 (gpuArray (v), 1:5, method{1})), v);
  end
  assert (gather (interp1 (gpuArray (v), [1.5, 3.5])), [NaN, Inf]);
  assert (gather (interp1 (gpuArray (1:3), [NaN, 9], "nearest", -1)), [NaN, -1]);
  assert (gather (interp1 (gpuArray (1:3), [0, 4], "previous", "extrap")), [NaN, 3]);
end

function test_classes_follow_the_arguments ()
  v = gpuArray ([1, 2, 4]);
  assert (gather (interp1 (single (1:3), v, 2.5)), single (3));
  assert (gather (interp1 (v, single (2.5))), single (3));
  assert (gather (interp1 (int8 (v), 2.25)), int8 (3));
  assert (gather (interpn (v)), [1, 1.5, 2, 3, 4]);
  assert (size (interp1 (repmat (v', 1, 4, 5), ones (2, 6), "spline")), [2, 6, 4, 5]);
  assert (size (interp1 (v, zeros (0, 3))), [0, 3]);
end

function test_interpolation_fuses ()
  [v, q] = deal (gpuArray (magic (8)), gpuArray (1 + 6 * rand (40)));
  points = (1:8) .^ 2;
  [cost, ~] = cost_of (@() gather (2 * interp2 (v, q + 0.5, sqrt (q), "cubic") + 1));
  assert (cost.launches, 1);
  [cost, ~] = cost_of (@() gather (sum (interp2 (points, points, v, 3 * q, 5 * q))));
  assert (cost.launches, 1);
end

function test_an_interpolant_serves_host_and_device ()
  [x, y] = ndgrid ([1, 2, 4], 0:3);
  v = x .* y + 1;
  F = griddedInterpolant (x, y, v);
  assert ({F.GridVectors, F.Values(2, 2), F.ExtrapolationMethod}, {{[1, 2, 4], 0:3}, 3, "linear"});
  assert (F([1.5, 5], [0.5, 2]), [1.75, 11]);
  assert (F([1.5, 0.5; 5, 2]), [1.75; 11]);
  assert (F({[1.5, 3], [0.5, 1, 2]}), [1.5; 3] .* [0.5, 1, 2] + 1);
  assert (isgpuarray (F(gpuArray (2), 1)));

  F.Values = gpuArray (cat (3, v, -v));
  F.ExtrapolationMethod = "none";
  assert (gather (F([1.5, 5], [0.5, 2])), [1.75, -1.75; NaN, NaN]);
  F = griddedInterpolant (gpuArray ([1, 2, 4]), gpuArray ([1, 4, 16]), "spline", "nearest");
  assert (gather (F([0, 3, 9])), [1, 9, 16], 1e-14);
  F = griddedInterpolant (single ([5, 6, 7]), "next");
  assert (F(1.5), single (6));
end

function test_bad_grids_are_named ()
  v = gpuArray (magic (3));
  [x, y] = meshgrid (1:3);
  assert_error (@() interp1 (1:2, v, 1), "do not agree");
  assert_error (@() interp1 (gpuArray (1), 1), "at least 2 points");
  assert_error (@() interp1 (v, 1i), "must be real");
  assert_error (@() interp1 (v, 1, "quintic"), "the method must be");
  assert_error (@() interp1 ([1, 1, 2], v, 1), "points that repeat");
  assert_error (@() interp2 ([1, 3, 2], 1:3, v, 1, 1), "rise or fall strictly");
  assert_error (@() interp2 (gpuArray ([1, NaN, 2]), 1:3, v, 1, 1), "finite");
  assert_error (@() interp2 (x + y, y, v, 1, 1), "rectangular");
  assert_error (@() interp2 (v, ones (2), ones (3)), "one size");
  assert_error (@() interp2 (v, 1, 2, 3), "for each dimension");
  assert_error (@() interp2 (v, 99), "0 to 40");
  assert_error (@() interp2 (v, 1, 1, "linear", [1, 2]), "scalar");
  assert_error (@() interp3 (v), "3 dimensions");
  assert_error (@() griddedInterpolant (3:-1:1, 1:3), "rise strictly");
  assert_error (@() griddedInterpolant (x, y, v), "ndgrid");
  assert_error (@() griddedInterpolant (1:2, 1:3), "do not agree");
  assert_error (@() subsref (griddedInterpolant (v), substruct ("()", {1})), "2 arrays");
end
