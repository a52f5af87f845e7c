function specs = sparse_specs ()
  % Octave has no sparse singles; sparse_suite has those, and the sparse versions of other rows.
  matrices = {"types", {"float", "complex"}, "shapes", @(dims) numel (dims) == 2, ...
              "prepare", @(x) double (x) .* (real (x) > 0)};
  specs = [
    spec("sparse", {"full (sparse (x))", "nnz (sparse (x))", ...
                    "full (sparse (1, ceil ((1:numel (x)) / 2), x(:), 2, numel (x)))"}, matrices{:})
    spec("full", {"full (x)"})
    spec("spones", {"full (spones (x))", "full (spones (sparse (x)))"}, matrices{:})
    spec("spdiags", {"full (spdiags (x, (1:columns (x)) - 2, rows (x), rows (x)))", ...
                     "full (spdiags (x, (1:columns (x)) - 3, rows (x), rows (x) + 2))"}, ...
         matrices{:}, "shapes", @(dims) numel (dims) == 2 && all (dims > 1))
    spec("speye", {{"full (gpuArray.speye (rows (x), 3))", "full (speye (rows (x), 3))"}, ...
                   {"full (speye (rows (x), 'gpuArray'))", "full (speye (rows (x)))"}}, matrices{:})
    spec("sprand", {"full (sprand (sparse (x)) > 0)"}, matrices{:})
    spec("sprandn", {"full (sprandn (sparse (x)) != 0)"}, matrices{:})
    spec("sprandsym", {"full (sprandsym (sparse (x * x')) != 0)"}, matrices{:}, ...
         "prepare", @(x) double (real (x) > 1))
    solver("pcg", "1e-14, 50")
    solver("bicg", "1e-14, 50")
    solver("cgs", "1e-14, 50")
    solver("bicgstab", "1e-14, 50")
    solver("gmres", "2, 1e-14, 50")
    solver("lsqr", "1e-14, 50")
  ];
end

function out = solver (name, limits)
  % iterative_suite has the other arguments and outputs.
  system = "x * x' + 200 * eye (rows (x)), y(:, 1)";
  out = spec (name, {{[name " (" system ", " limits ")"], ["mldivide (" system ")"]}}, ...
              "types", {"float", "complex"}, "shapes", @(dims) isequal (dims, [4, 5]), ...
              "prepare", @(x) merge (isfinite (x), double (x), 1), "ulps", 100);
end
