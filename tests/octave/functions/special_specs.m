function specs = special_specs ()
  % Special functions on a few values; special_suite covers their ranges and their limits.
  reals = {"types", {"float", "integer", "logical"}};
  plain = {{"F (x)", "in_double (@F, x)"}};
  % Octave's own values at 0 and Inf are often NaN or complex.
  positive = {"prepare", @(x) merge (isnan (x), x + 0, min (abs (x), 20) + 1)};
  bessel = {{"F (2, x)", "in_double (@F, 2, x)"}, {"F (-y, x, 1)", "in_double (@F, -y, x, 1)"}};
  finite = {"prepare", @(x) min (abs (x), 6) + 1};
  scaled = @(tail) {["gammainc (x, y, '" tail "')"], ...
                    ["in_double (@(x, a) gammainc (x, a, '" tail "'), x, y)"]};
  normal = "(floating (x) - 1) / 2";
  specs = [
    specs_of("erf erfc erfcx erfi dawson", plain, reals{:}, "ulps", 32)
    spec("erfinv", {{"erfinv (x / 3)", "in_double (@erfinv, x / 3)"}}, reals{:}, "ulps", 8)
    spec("erfcinv", {{"erfcinv (x)", "in_double (@erfcinv, x)"}}, reals{:}, "ulps", 8)
    spec("gamma", {{"gamma (x)", "in_double (@gamma, x)"}}, reals{:}, "ulps", 32)
    specs_of("gammaln lgamma", plain, reals{:}, "ulps", 8, "prepare", @abs)
    specs_of("psi expint", plain, reals{:}, positive{:}, "ulps", 16)
    spec("psi", {{"psi (2, x)", "in_double (@psi, 2, x)"}}, reals{:}, finite{:}, "ulps", 16)
    spec("digamma", {{"digamma (x)", "in_double (@psi, x)"}}, reals{:}, positive{:}, "ulps", 16)
    specs_of("beta betaln", {{"F (x, y)", "in_double (@F, x, y)"}}, reals{:}, positive{:}, ...
             "ulps", 64)
    spec("gammainc", {{"gammainc (x, y)", "in_double (@gammainc, x, y)"}, ...
                      {"gammainc (x, 2.5, 'upper')", "1 - in_double (@gammainc, x, 2.5)"}}, ...
         reals{:}, positive{:}, "ulps", 64)
    spec("gammainc", {scaled("scaledlower"), scaled("scaledupper")}, ...
         "types", "float", finite{:}, "ulps", 256)
    spec("betainc", {"betainc (1 ./ x, y, 2.5)", "betainc (1 ./ x, 0.5, y, 'upper')"}, ...
         "types", "float", finite{:}, "ulps", 64)
    specs_of("besselj bessely besseli besselk", bessel, reals{:}, finite{:}, "ulps", 256)
    spec("normpdf", {{"normpdf (x)", "exp (-floating (x) .^ 2 / 2) / sqrt (2 * pi)"}, ...
                     {"normpdf (x, 1, 2)", ["exp (-(" normal ") .^ 2 / 2) / sqrt (8 * pi)"]}}, ...
         reals{:}, "ulps", 4)
    spec("normcdf", {{"normcdf (x, 1)", "(1 + erf ((floating (x) - 1) / sqrt (2))) / 2"}, ...
                     {"normcdf (x, 1, 2, 'upper')", ["erfc (" normal " / sqrt (2)) / 2"]}}, ...
         reals{:}, "ulps", 4)
    spec("norminv", {{"norminv (x)", "sqrt (2) * erfinv (2 * floating (x) - 1)"}, ...
                     {"norminv (x, 1, 2)", "1 + sqrt (8) * erfinv (2 * floating (x) - 1)"}}, ...
         reals{:}, "ulps", 8)
  ];
end
