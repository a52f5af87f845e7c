function tests = signal_suite ()
  % Edges of the functions of signals, images, polygons and screening.
  tests = localfunctions ();
end

function test_wrapping_keeps_the_ends ()
  assert (gather (wrapTo360 (gpuArray ([-360, 0, 360, 720]))), [0, 0, 360, 360]);
  assert (gather (wrapTo180 (gpuArray ([-540, -180, 180, 540]))), [-180, -180, 180, 180]);
end

function test_na_is_told_from_nan ()
  for x = {[NA, NaN, 1], single([NA, NaN, 1]), complex([1, NaN, 1], [NA, 0, 0])}
    assert (gather (isna (gpuArray (x{1}))), [true, false, false]);
  end
end

function test_binomial_coefficients_are_whole ()
  [n, k] = ndgrid (0:40);
  triangle = abs (pascal (41, -1));
  assert (gather (bincoeff (gpuArray (n), k)), triangle);
end

function test_elliptic_integrals_at_the_ends ()
  [k, e] = ellipke (gpuArray ([1, -Inf, NaN, 2, -1e300]));
  assert (gather (k), [Inf, 0, NaN, NaN, log(4e150) / 1e150], -1e-14);
  assert (gather (e), [1, Inf, NaN, NaN, 1e150], -1e-12);
  assert (double (gather (ellipke (gpuArray (single (-2^126))))), log (2^65) / 2^63, -1e-6);
end

function test_a_polygon_may_have_a_hole ()
  xv = [0, 4, 4, 0, NaN, 1, 1, 3, 3];
  yv = [0, 0, 4, 4, NaN, 1, 3, 3, 1];
  [in, on] = inpolygon (gpuArray ([0.5, 2, 2, 0, -1]), [2, 2, 1, 2, 2], xv, yv);
  assert (gather ([in; on]), logical ([1, 0, 1, 1, 0; 0, 0, 1, 1, 0]));
  assert (gather (inpolygon (gpuArray (1), 1, [], [])), false);
end

function test_screening_passes_over_nan ()
  x = gpuArray ([1, 2, NaN, 4, 5, 100]);
  [is_outlier, ~, ~, centre] = isoutlier (x);
  assert (find (gather (is_outlier)), 6);
  assert (gather (centre), 4);
  assert (gather (detrend (x(1:5), 1, "omitnan")), [0, 0, NaN, 0, 0], 1e-14);
end

function test_small_and_empty_inputs ()
  assert (gather (polyder (gpuArray ([0, 0, 3, 1]))), 3);
  assert (gather (polyder (gpuArray ([]))), 0);
  assert (size (pdist (gpuArray ([1, 2]))), [1, 0]);
  assert (size (upsample (gpuArray (zeros (0, 3)), 2)), [0, 3]);
  assert (size (tiedrank (gpuArray (zeros (0, 3)))), [0, 3]);
  assert (gather (polyarea (gpuArray ([]), [])), 0);
  assert (gather (mat2gray (gpuArray ([0.5, 0.5]))), [0.5, 0.5]);
  assert (gather (rgb2gray (gpuArray ([1, 1, 1; 0, 0, 0]))), [1, 1, 1; 0, 0, 0], 1e-14);
end

function test_bad_arguments_are_named ()
  x = gpuArray (1:4);
  assert_error (@() upsample (x, 0), "factor");
  assert_error (@() upsample (x, 1e18), "too many");
  assert_error (@() downsample (x, 2, 2), "phase");
  assert_error (@() repelems (x, [5; 1]), "index 5");
  assert_error (@() immse (x, single (x)), "one class");
  assert_error (@() im2uint8 (int32 (x)), "int32");
  assert_error (@() rgb2gray (x), "three colour");
  assert_error (@() inpolygon (x, x, 1:3, 1:4), "as many");
  assert_error (@() pdist (x, "Smallest", 1), "pdist2");
  assert_error (@() ranks (x, 1, 5), "ties");
end
