function tests = distribution_suite ()
  % Distributions in their tails and at their edges, and random values from them.
  tests = localfunctions ();
end

function test_tails_keep_their_digits ()
  g = @gpuArray;
  assert (gather (expcdf (g (1e-20))), 1e-20, -1e-14);
  assert (gather (expinv (g (1e-20))), 1e-20, -1e-14);
  assert (gather (chi2cdf (g (400), 2, "upper")), exp (-200), -1e-12);
  assert (gather (binocdf (g (99), 100, 0.5, "upper")), 2^-100, -1e-12);
  assert (gather (poisscdf (g (0), 1e-20, "upper")), 1e-20, -1e-12);
  % With one degree of freedom, this is Cauchy's distribution.
  x = [-1e100, -1e8, -2, -1e-9];
  assert (gather (tcdf (g (x), 1)), atan (-1 ./ x) / pi, -1e-12);
end

function test_large_parameters_keep_their_digits ()
  n = [1e6, 1e9, 1e12];
  stirling = @(n) sqrt (2 * pi * n) .* (1 + 1 ./ (12 * n));
  assert (gather (poisspdf (gpuArray (n), n)), 1 ./ stirling (n), -1e-12);
  assert (gather (binopdf (gpuArray (n), 2 * n, 0.5)), ...
          stirling (2 * n) ./ stirling (n) .^ 2, -1e-12);
  k = 0:100;
  assert (gather (poisspdf (gpuArray (k), 30)), exp (-30) * cumprod ([1, 30 ./ k(2:end)]), -1e-12);
  freedom = [1e6, 1e15, Inf];
  assert (gather (tpdf (gpuArray (0), freedom)), (1 - 0.25 ./ freedom) / sqrt (2 * pi), -1e-12);
  assert (gather (tcdf (gpuArray (1), freedom)), ...
          erfc (-sqrt (0.5)) / 2 - exp (-0.5) / sqrt (8 * pi) ./ freedom, 1e-9);
end

function test_bad_parameters_give_nan ()
  x = gpuArray ([-1, 0, 0.5, 2, Inf]);
  cases = {@exppdf, {0}; @expcdf, {-1}; @expinv, {0}; @unifpdf, {2, 1}; @unifcdf, {1, 1};
           @lognpdf, {0, 0}; @logncdf, {0, -1}; @raylpdf, {0}; @gampdf, {-1}; @gamcdf, {1, 0};
           @gamcdf, {-1}; @betapdf, {0, 1}; @betacdf, {1, -1}; @tpdf, {0}; @tcdf, {-1};
           @poisspdf, {-1}; @poisscdf, {NaN}; @binopdf, {2.5, 0.5}; @binocdf, {2, 1.5};
           @normrnd, {-1}; @unifrnd, {-2}};
  for k = sampled (1:rows (cases), 4)
    [f, parameters] = cases{k, :};
    assert (all (isnan (gather (f (x, parameters{:})))), func2str (f));
  end
end

function test_edges_of_the_support ()
  x = gpuArray ([-Inf, 0, Inf, NaN]);
  cases = {@exppdf, {}, [0 1 0]; @lognpdf, {}, [0 0 0]; @raylpdf, {}, [0 0 0];
           @gampdf, {0.5}, [0 Inf 0]; @gampdf, {1, 2}, [0 0.5 0]; @gampdf, {40}, [0 0 0];
           @betapdf, {1, 2}, [0 2 0]; @tpdf, {1}, [0 1/pi 0]; @poisspdf, {0}, [0 1 0];
           @binopdf, {30, 0}, [0 1 0]; @binopdf, {0, 0.3}, [0 1 0]; @expcdf, {}, [0 0 1];
           @logncdf, {}, [0 0 1]; @gamcdf, {2}, [0 0 1]; @betacdf, {2, 3}, [0 0 1];
           @tcdf, {3}, [0 0.5 1]; @poisscdf, {0}, [0 1 1]; @binocdf, {3, 1}, [0 0 1]};
  for k = sampled (1:rows (cases), 4)
    [f, parameters, expected] = cases{k, :};
    assert (gather (f (x, parameters{:})), [expected, NaN], 1e-14);
  end
end

function test_random_values_have_their_moments ()
  gpurng (1);
  n = 1e5;
  cases = {@normrnd, {1, 2}, 1, 4; @unifrnd, {1, 7}, 4, 3; @exprnd, {2}, 2, 4;
           @geornd, {0.25}, 3, 12; @lognrnd, {0, 0.5}, exp(1/8), exp(1/2) - exp(1/4)};
  for k = 1:rows (cases)
    [f, parameters, average, variance] = cases{k, :};
    r = gather (f (gpuArray (parameters{1}), parameters{2:end}, n, 1));
    assert (size (r), [n, 1]);
    assert (mean (r), average, 5 * sqrt (variance / n));
    assert (var (r), variance, -0.05);
  end
  assert (size (normrnd (0, 1, [2, 3])), [2, 3]);
  assert (class (exprnd (single (1), 2)), "single");
end

function test_bad_arguments_are_named ()
  x = gpuArray (1:3);
  assert_error (@() gamcdf (x, "upper"), "too few");
  assert_error (@() expcdf (x, 1, 2), "too many");
  assert_error (@() tcdf (x, 1, "lower"), "tail");
  assert_error (@() exppdf (x * 1i), "real");
  assert_error (@() normrnd (x, 1, 3, 1), "size given");
end
