function specs = distribution_specs ()
  % Densities are the textbook's, and probabilities are their integrals or sums. distribution_suite
  % covers tails, large parameters, edges and the random values' moments.
  floats = {"types", "float", "ulps", 512};
  finite = [floats, {"prepare", @(x) max (min (x, 4), -4)}];
  counts = [floats, {"prepare", @(x) max (min (x * 2, 8), -2)}];
  families = {
    "exp",  "2",        "(t >= 0) .* exp (-t / 2) / 2",                             "0", "Inf"
    "unif", "-1, 2",    "(t >= -1 & t <= 2) / 3",                                   "-1", "2"
    "logn", "0.5, 2",   ["(t > 0) .* exp (-(log (abs (t)) - 0.5) .^ 2 / 8) " ...
                         "./ (t + ! t) / sqrt (8 * pi)"],                           "0", "Inf"
    "rayl", "2",        "(t > 0) .* t / 4 .* exp (-t .^ 2 / 8)",                    "0", "Inf"
    "gam",  "3, 2",     "(t > 0) .* t .^ 2 .* exp (-t / 2) / 16",                   "0", "Inf"
    "chi2", "4",        "(t > 0) .* t .* exp (-t / 2) / 4",                         "0", "Inf"
    "beta", "2, 3",     "(t > 0 & t < 1) .* 12 .* t .* (1 - t) .^ 2",               "0", "1"
    "t",    "3",        "6 * sqrt (3) / pi ./ (3 + t .^ 2) .^ 2",                   "-Inf", "Inf"
  };
  specs = [];
  for family = families'
    [name, parameters, formula, least, greatest] = family{:};
    density = ["@(t) " formula];
    lower = ["by_integration (" density ", " least ", min (x, " greatest "))"];
    if strcmp (name, "logn")
      % Its tail is too long for the quadrature.
      upper = ["1 - " lower];
    else
      upper = ["by_integration (" density ", max (x, " least "), " greatest ")"];
    end
    specs = [specs
             spec([name "pdf"], {{[name "pdf (x, " parameters ")"], ...
                                  ["in_double (" density ", x)"]}}, finite{:})
             spec([name "cdf"], {{[name "cdf (x, " parameters ")"], lower}, ...
                                 {[name "cdf (x, " parameters ", 'upper')"], upper}}, finite{:})];
  end

  poisson = "exp (-2.5) * 2.5 .^ (0:40) ./ factorial (0:40)";
  binomial = "bincoeff (5, 0:40) .* 0.3 .^ (0:40) .* 0.7 .^ (5 - (0:40))";
  summed = @(terms, test) ["in_double (@(x) arrayfun (@(k) sum ((" terms ")((0:40) " test ...
                           " k)), x), x)"];
  shares = [floats, {"prepare", @(x) min (abs (x), 3.5) / 4}];
  specs = [
    specs
    spec("poisspdf", {{"poisspdf (x, 2.5)", summed(poisson, "==")}}, counts{:})
    spec("poisscdf", {{"poisscdf (x, 2.5)", summed(poisson, "<=")}, ...
                      {"poisscdf (x, 2.5, 'upper')", summed(poisson, ">")}}, counts{:})
    spec("binopdf", {{"binopdf (x, 5, 0.3)", summed(binomial, "==")}}, counts{:})
    spec("binocdf", {{"binocdf (x, 5, 0.3)", summed(binomial, "<=")}, ...
                     {"binocdf (x, 5, 0.3, 'upper')", summed(binomial, ">")}}, counts{:})
    spec("expinv", {{"expcdf (expinv (x, 2), 2)", "x"}, {"expinv (x)", "-log (1 - x)"}}, shares{:})
    spec("unifinv", {{"unifcdf (unifinv (x, -1, 2), -1, 2)", "x"}, {"unifinv (x)", "x"}}, shares{:})
    spec("logninv", {{"logncdf (logninv (x, 1, 2), 1, 2)", "x"}}, shares{:})
    % Random values whose parameters leave no choice.
    spec("normrnd", {{"normrnd (x, 0)", "x"}}, floats{:})
    spec("lognrnd", {{"lognrnd (x, 0)", "exp (x)"}}, floats{:})
    spec("unifrnd", {{"unifrnd (x, x)", "x"}}, finite{:})
    spec("exprnd", {{"exprnd (0 * x)", "0 * x"}}, floats{:})
    spec("geornd", {{"geornd (0 * x + 1)", "0 * x"}}, floats{:})
  ];
end
