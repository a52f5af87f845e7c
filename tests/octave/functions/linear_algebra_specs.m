function specs = linear_algebra_specs ()
  % Factors that are not unique are tried by their residuals, in factorisation_suite. That suite
  % also covers OpenCL, where most of these are fallbacks.
  has_solver = ! strcmp (gpuDevice ().Backend, "opencl");
  is_matrix = @(dims) numel (dims) == 2 && prod (dims) > 0;
  floats = {"types", {"float", "complex"}, "ulps", 512};
  matrices = [floats, {"shapes", @(dims) has_solver && is_matrix (dims), "prepare", @dominant}];
  squares = [floats, {"shapes", @(dims) has_solver && is_matrix (dims), "prepare", @square}];
  definite = [floats, {"shapes", @(dims) has_solver && is_matrix (dims), "prepare", @gram}];
  pages = [floats, {"shapes", @(dims) has_solver && prod (dims) > 0, "prepare", @dominant}];
  square_pages = [floats, {"shapes", @(dims) prod (dims) > 0, "prepare", @square}];
  any_pages = {"shapes", @(dims) prod (dims) > 0};
  specs = [
    spec("mldivide", {"mldivide (x, y)", "x' \\ y(1, :)'"}, matrices{:})
    spec("mldivide", {"x \\ y", "triu (x) \\ y", "tril (x) \\ real (y)", ...
                      "mldivide (x' * x, y)"}, squares{:})
    spec("mrdivide", {"mrdivide (y, x)"}, matrices{:})
    spec("mpower", {"mpower (x, 3)", "x ^ 0", "x ^ -2", "x ^ 0.5", "0.9 ^ x", ...
                    "(-kron (x + x', [2 1; 1 2]) / 64) ^ 1.5"}, squares{:})
    % Integers keep their class, as in MATLAB.
    spec("kron", {"kron (x, y)", "kron (x, [1; 2], y')"}, ...
         "types", {"float", "complex", "logical"}, "shapes", @(dims) numel (dims) == 2)
    spec("expm", {"expm (x / 8)", "expm (-x)"}, squares{:})
    spec("inv", {"inv (x)", "inv (triu (x))", "inv (x' * x)"}, squares{:})
    spec("inverse", {"inverse (x)"}, squares{:})
    spec("pinv", {"pinv (x)", "pinv (x, 20)"}, matrices{:})
    spec("cholinv", {"cholinv (x)"}, definite{:})
    spec("chol2inv", {"chol2inv (triu (x))"}, definite{:})
    spec("linsolve", {"linsolve (x, y)", ...
                      "linsolve (triu (x), y, struct ('UT', true, 'TRANSA', true))", ...
                      {"linsolve (x, y, struct ('LT', true))", "tril (x) \\ y"}}, squares{:})
    spec("det", {"det (x)", "det (flipud (x))"}, squares{:})
    spec("rank", {"rank (x)", "rank ([x, x; x, x])", "rank (x, 20)"}, matrices{:})
    spec("rcond", {"rcond (x)", "rcond (tril (x))", "rcond (x' * x)"}, squares{:})
    spec("cond", {"cond (x)", "cond (x, 1)", "cond (x, Inf)", "cond (x, 'fro')"}, squares{:})
    spec("norm", {"norm (x)", "norm (x', 2)"}, matrices{:})
    % The vector is a row, as in MATLAB.
    spec("lu", {"lu (flipud (x))", "nth (2, @lu, x)", "nth (3, @lu, circshift (x, 1))", ...
                {"nth (3, @lu, flipud (x), 'vector')", ...
                 "nth (3, @lu, flipud (x), 'vector')(:)'"}}, matrices{:})
    spec("chol", {"chol (x)", "chol (x, 'lower')", "nth (2, @chol, -x)"}, definite{:})
    % With one output MATLAB gives R alone, and Octave 7 the reflectors beneath it too.
    spec("qr", {{"abs (qr (x))", "abs (triu (qr (x)))"}, "abs (nth (2, @qr, x', 0))"}, matrices{:})
    spec("svd", {"svd (x)", "nth (2, @svd, x)", "nth (2, @svd, x, 'econ')"}, matrices{:})
    spec("eig", {"eig (x)", "eig (x, 'matrix')", "eig (x, y)"}, definite{:})
    spec("null", {"null (x) * null (x)'"}, matrices{:})
    spec("orth", {"orth (x) * orth (x)'"}, matrices{:})
    spec("polyfit", {"polyfit ((1:3 * numel (y))' / 8, [y, x, y](:), 2)"}, matrices{:})
    spec("detrend", {"detrend (x, 2)"}, floats{:}, "prepare", @dominant, ...
         "shapes", @(dims) has_solver && is_matrix (dims) && dims(1) > 3)
    spec("pagetranspose", {{"pagetranspose (x)", "permute (x, [2 1 3 4])"}})
    spec("pagectranspose", {{"pagectranspose (x)", "conj (permute (x, [2 1 3 4]))"}}, ...
         "types", {"float", "complex"})
    spec("pagemtimes", {{"pagemtimes (x, 'ctranspose', y, 'none')", ...
                         "each_page (@(a, b) a' * b, x, y)"}}, floats{:}, any_pages{:})
    spec("pagemldivide", {{"pagemldivide (x, y)", "each_page (@mldivide, x, y)"}}, pages{:})
    spec("pagemrdivide", {{"pagemrdivide (y, x)", "each_page (@mrdivide, y, x)"}}, pages{:})
    spec("pageinv", {{"pageinv (x)", "each_page (@inv, x)"}}, square_pages{:})
    spec("pagesvd", {{"pagesvd (x)", "each_page (@svd, x)"}}, pages{:})
    spec("pagenorm", {{"pagenorm (x)", "each_page (@norm, x)"}, ...
                      {"pagenorm (x, 1)", "each_page (@(a) norm (a, 1), x)"}, ...
                      {"pagenorm (x, Inf)", "each_page (@(a) norm (a, Inf), x)"}, ...
                      {"pagenorm (x, 'fro')", "each_page (@(a) norm (a, 'fro'), x)"}}, pages{:})
    spec("pagefun", {{"pagefun (@times, x, y(:, :, 1))", "x .* y(:, :, 1)"}, ...
                     {"pagefun (@tril, x, -1)", "each_page (@(a) tril (a, -1), x)"}}, ...
         floats{:}, any_pages{:})
  ];
end

function x = dominant (x)
  % Finite, and well conditioned.
  x(! isfinite (x)) = 1;
  x = x + 16 * full (eye (rows (x), columns (x)));
end

function x = square (x)
  order = min (rows (x), columns (x));
  x = dominant (x(1:order, 1:order, :, :));
end

function x = gram (x)
  x = dominant (x)' * dominant (x) / 256;
  x = (x + x') / 2 + full (eye (rows (x)));
end
