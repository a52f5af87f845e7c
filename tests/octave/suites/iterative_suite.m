function tests = iterative_suite ()
  % The iterative solvers, and the triangular solves that precondition them.
  tests = few_if_slow (localfunctions (), {"test_triangles_with_wide_levels_and_long_rows"});
end

function [A, b] = laplacian (side, drift = 0)
  % Symmetric and positive definite, unless there is a drift.
  T = spdiags (ones (side, 1) * [-1 - drift, 2, -1 + drift], -1:1, side, side);
  A = kron (speye (side), T) + kron (T, speye (side));
  b = cos ((1:side^2)');
end

function names = solvers ()
  names = {"pcg", "bicg", "cgs", "bicgstab", "gmres", "lsqr"};
end

function varargout = solve (name, A, b, varargin)
  % With the arguments of pcg.
  if strcmp (name, "gmres")
    varargin = [{[]}, varargin];
  end
  [varargout{1:nargout}] = feval (name, A, b, varargin{:});
end

function f = as_function (name, operation, M)
  f = @(x) operation (M, x);
  if any (strcmp (name, {"bicg", "lsqr"}))
    f = @(x, direction) operation ({M, M'}{1 + strcmp (direction, "transp")}, x);
  end
end

function test_triangular_systems ()
  [A, b] = laplacian (7, 0.3);
  B = [b, 2 * b + 1, -b];
  cases = {"L \\ b", "U \\ B", "L' \\ (1i * B)", "(L + 1i * tril (L, -1)) \\ B", "B' / U", ...
           "(1i * U)' \\ b", "diag (diag (L)) \\ B", "L \\ sparse (b)", "gather (L) \\ b", ...
           "(U != 0) \\ b", "L \\ B(:, [])"};
  like_sparse (cases, struct ("L", tril (A), "U", triu (A), "b", b, "B", B), 1000);
  assert (gather (single (gpuArray (tril (A))) \ b), single (tril (A) \ b), 1e-5);
  assert_error (@() gpuArray (tril (A)) \ [1; 2], "nonconformant");
  assert_error (@() gpuArray (tril (A, -1)) \ b, "no device version for a singular");
end

function test_triangles_with_wide_levels_and_long_rows ()
  n = 3000;
  rand ("state", 1);
  L = tril (sprand (n, n, 1 / n), -1) + 2 * speye (n);
  L([n / 2, n], 1:n / 2 - 1) = 1e-3;
  like_sparse (sampled ({"L \\ b", "L' \\ b"}, 1), struct ("L", L, "b", rand (n, 2)), 1000);
end

function test_each_solver_converges ()
  for name = solvers ()
    drift = 0.3 * ! strcmp (name{1}, "pcg");
    [A, b] = laplacian (6, drift);
    twist = 0.2i * (triu (A, 1) - triu (A, 1)');
    for system = {{A, b}, {A + twist, b + 1i}, {A, 1i * b + 1}, {full(A + twist), b}}
      [M, rhs] = system{1}{:};
      [x, flag, relres, iter, resvec] = solve (name{1}, gpuArray (M), rhs, 1e-10, 200);
      assert (isgpuarray (x) && flag == 0, "%s gave flag %d", name{1}, flag);
      assert (gather (x), M \ rhs, 1e-8);
      assert (relres, norm (rhs - M * gather (x)) / norm (rhs), 1e-14);
      assert (size (resvec), [iter(end) * (1 + strcmp (name{1}, "bicgstab")) + 1, 1]);
      assert (resvec(1), norm (rhs), -1e-14);
    end
  end
end

function test_the_iterations_are_octaves ()
  for name = {"pcg", "cgs", "bicgstab"}
    [A, b] = laplacian (8, 0.3 * ! strcmp (name{1}, "pcg"));
    L = tril (A);
    for factors = {{}, {L, L', b}}
      [expected{1:5}] = feval (name{1}, A, b, 1e-7, 200, factors{1}{:});
      [actual{1:5}] = feval (name{1}, gpuArray (A), b, 1e-7, 200, factors{1}{:});
      assert (actual([2, 4]), expected([2, 4]));
      assert (actual{5}(1:5), expected{5}(1:5), -1e-9);
      assert (gather (actual{1}), expected{1}, 1e-6);
    end
  end
end

function test_bicg_is_pcg_for_a_definite_matrix ()
  [A, b] = laplacian (8);
  L = ichol (A);
  [~, ~, ~, ~, expected] = pcg (A, b, 1e-7, 200, L, L');
  assert (nthargout (5, @bicg, gpuArray (A), b, 1e-7, 200, L, L'), expected, -1e-6);
end

function test_preconditioners_and_functions ()
  [A, b] = laplacian (8);
  L = ichol (A);
  for name = solvers ()
    times_a = as_function (name{1}, @mtimes, gpuArray (A));
    over = @(M) as_function (name{1}, @mldivide, M);
    [~, ~, ~, plain] = solve (name{1}, times_a, gpuArray (b), 1e-9, 300);
    [x, flag, ~, fewer] = solve (name{1}, A, gpuArray (b), 1e-9, 300, L, L');
    assert (flag == 0 && fewer(end) < plain(end), "%s is not helped", name{1});
    assert (gather (x), A \ b, 1e-7);

    on_host = @(x, varargin) over (L') (gather (x), varargin{:});
    on_device = over (gpuArray (L));
    [y, flag, ~, same] = solve (name{1}, times_a, gpuArray (b), 1e-9, 300, on_device, on_host);
    assert ({flag, same}, {0, fewer});
    assert (gather (y), gather (x), 1e-9);
    assert (nthargout (2, @solve, name{1}, gpuArray (A), b, 1e-9, 300, [], diag (diag (A))), 0);
  end
end

function test_other_preconditioners_are_inverted ()
  setenv ("BLAZER_FALLBACK", merge (strcmp (gpuDevice ().Backend, "opencl"), "quiet", "error"));
  [A, b] = laplacian (5);
  for M = {A, full(A)}
    [x, flag, ~, iter] = pcg (gpuArray (A), b, 1e-10, 20, M{1});
    assert ({flag, iter}, {0, 1});
    assert (gather (x), A \ b, 1e-12);
  end
end

function test_gmres_restarts ()
  [A, b] = laplacian (10, 0.4);
  [~, ~, ~, expected_iter, expected_resvec] = gmres (A, b, 7, 1e-8, 50);
  [x, flag, relres, iter, resvec] = gmres (gpuArray (A), b, 7, 1e-8, 50);
  assert ({flag, iter}, {0, expected_iter});
  assert (resvec, expected_resvec, -1e-5);
  assert (gather (x), A \ b, 1e-6);

  [~, flag, ~, iter, resvec] = gmres (gpuArray (A), b, 3, 1e-8, 2);
  assert ({flag, iter, numel(resvec)}, {1, [2, 3], 7});
  assert (nthargout (4, @gmres, gpuArray (A), b), [1, 10]);
  [x, ~, relres] = gmres (gpuArray (A), b, [], 1e-3, 100, tril (A));
  assert (relres, norm (tril (A) \ (b - A * gather (x))) / norm (tril (A) \ b), 1e-12);
end

function test_a_long_gmres_cycle_stays_orthogonal ()
  % The shift makes no progress until the last step.
  n = 70;
  [x, flag, ~, iter] = gmres (gpuArray (circshift (speye (n), 1)), eye (n, 1), [], 1e-12, n);
  assert ({flag, iter, gather(x)}, {0, [1, n], flipud(full (eye (n, 1)))}, 1e-12);
end

function test_lsqr_finds_least_squares ()
  rand ("state", 1);
  A = sprand (40, 12, 0.4) + 1i * speye (40, 12);
  b = rand (40, 1);
  [x, flag, relres, iter, resvec, lsvec] = lsqr (gpuArray (A), b, 1e-11, 100);
  assert ({flag, numel(resvec), numel(lsvec)}, {0, iter + 1, iter});
  assert (gather (x), full (A) \ b, 1e-9);
  assert (relres, norm (b - A * gather (x)) / norm (b), 1e-14);
  assert (lsvec(end) <= 1e-11 && all (diff (resvec) <= 1e-14));

  by_function = lsqr (as_function ("lsqr", @mtimes, A'), gpuArray (b(1:12)), 1e-11, 100);
  assert (gather (by_function), pinv (full (A')) * b(1:12), 1e-9);
  assert (lsqr (A, b, 1e-11, 100), gather (x));
  [x, flag, relres] = lsqr (gpuArray (sparse ([1; 0])), [0; 1]);
  assert ({gather(x), flag, relres}, {0, 0, 1});
end

function test_trivial_systems_end_at_once ()
  [A, b] = laplacian (3);
  G = gpuArray (A);
  for name = solvers ()
    [x, flag, relres, iter, resvec] = solve (name{1}, G, 0 * b, [], [], [], [], b);
    assert ({gather(x), flag, relres, iter(end), resvec}, {zeros(9, 1), 0, 0, 0, 0});
    [x, flag, ~, iter] = solve (name{1}, G, A * b, [], [], [], [], b);
    assert ({gather(x), flag, iter(end)}, {b, 0, 0});
    [x, flag] = solve (name{1}, gpuArray (sparse (0, 0)), zeros (0, 1));
    assert ({size(x), flag}, {[0, 1], 0});
    [x, flag] = solve (name{1}, gpuArray (sparse (4)), 2);
    assert ({gather(x), flag}, {0.5, 0});
  end
end

function test_flags_tell_why_a_solve_failed ()
  [A, b] = laplacian (6);
  G = gpuArray (A);
  flag_of = @(varargin) nthargout (2, @solve, varargin{:});
  for name = solvers ()
    [x, flag, relres, iter, resvec] = solve (name{1}, G, b, 1e-12, 2);
    assert (flag == 1 && iter(end) <= 2);
    assert ([relres, relres], [min(resvec), norm(b - A * gather (x))] / norm (b), 1e-12);
    assert (flag_of (name{1}, G, b, 1e-12, 0), 1);
    assert (flag_of (name{1}, G, b, [], [], tril (A, -1)), 2);
    assert (flag_of (name{1}, G, b, [], [], @(x, varargin) x / 0), 2);
    assert (flag_of (name{1}, G, [NaN; b(2:end)]), 4);
    assert (flag_of (name{1}, G * NaN, b), 4);
    assert (any (flag_of (name{1}, G, b, 0, 1e12) == [1, 3]), "%s did not stagnate", name{1});
    singular = gpuArray (sparse ([1, 0; 0, 0]));
    [x, flag] = solve (name{1}, singular, [1; 1], [], 1e12);
    assert (allfinite (x) && (flag > 0 || strcmp (name{1}, "lsqr")));
  end
  assert (flag_of ("pcg", -G, b), 4);
  assert (any (strfind (evalc ("x = pcg (G, b, [], 1);"), "pcg did not converge: it ran out")));
end

function test_gmres_keeps_its_progress_on_a_singular_matrix ()
  A = spdiags (ones (30, 1) * [-1, 2.5, -1], -1:1, 30, 30);
  A(4, :) = A(:, 4) = 0;
  for frequency = 1:4
    b = cos (frequency * (1:30)' .^ 2);
    [x, flag, relres] = gmres (gpuArray (A), b, [], 1e-6, 30);
    assert (flag > 0 && relres < 1);
    assert (relres, norm (b - A * gather (x)) / norm (b), 1e-6);
  end
end

function test_lsqr_does_not_take_underflow_for_convergence ()
  [~, flag] = lsqr (gpuArray (single ([2, 1; 1, 3]) * 1e-30), [1; 2]);
  assert (flag, 4);
end

function test_single_precision_at_any_scale ()
  [A, b] = laplacian (5);
  for name = solvers ()
    for scale = single ([1e-30, 1e30])
      [x, flag, relres, ~, resvec] = solve (name{1}, gpuArray (A), b * scale, 1e-5, 100);
      assert ({underlyingType(x), class(relres), class(resvec), flag}, ...
              {"single", "single", "single", 0});
      assert (gather (x) / scale, single (A \ b), 1e-4);
    end
  end
end

function test_vectors_stay_on_the_device ()
  [A, b] = laplacian (40);
  [A, b] = deal (gpuArray (A), gpuArray (b));
  for name = solvers ()
    run = @(count) nthargout (1:2, @solve, name{1}, A, b, 1e-30, count);
    expected = run (30);
    [cost, again] = cost_of (@() run (30));
    assert (isequal (again, expected) && cost.compiles == 0 && cost.bytes_in_use <= sizeof (b) * 2);
    assert (cost.bytes_uploaded < 500 && cost.bytes_downloaded < sizeof (b) / 2);
    if ! strcmp (name{1}, "gmres")
      assert (cost_of (@() {run(45)}{:}).compiles, 0);
    end
  end
end

function y = failing (x)
  error ("user:own", "it failed in the user's function");
end

function y = resetting (x)
  reset (gpuDevice ());
  y = ones (size (x));
end

function test_a_functions_failure_passes_through ()
  b = gpuArray ([1; 2]);
  before = blazer.stats ().bytes_in_use;
  assert (assert_error (@() pcg (@failing, b), "in the user's function").identifier, "user:own");
  assert_error (@() gmres (@(x) [x; x], b), "gmres: .* column of 2 elements, not 4x1");
  assert_error (@() pcg (@(x) {x}, b), "must give a numeric column");
  assert_error (@() bicgstab (@(x) sqrt (-abs (x) - 1), b), "complex result");
  assert (blazer.stats ().bytes_in_use, before);
  assert (gather (pcg (@(x, factor) factor * x, b, [], [], [], [], [], 4)), [0.25; 0.5]);
  assert (gather (pcg ("uplus", b)), [1; 2]);
  assert_error (@() pcg (@resetting, b), "no longer exists");
end

function test_an_interrupt_ends_a_solve ()
  code = {"function y = stop (x), kill (getpid (), SIG ().INT); pause (5); y = x; end", ...
          "b = gpuArray ([1; 2]);", ...
          "unwind_protect, pcg (@stop, b); disp ('went on');", ...
          "unwind_protect_cleanup, disp (gather (sum (b))); exit (0); end"};
  assert (strtrim (in_child (code)), "3");
end

function test_bad_input_is_refused ()
  G = gpuArray (speye (3));
  b = ones (3, 1);
  refusals = {@() pcg(G(:, 1:2), b), "the matrix must be 3x3, not 3x2"
              @() pcg(G, b'), "right-hand side must be 3x1"
              @() pcg(G, int8 (b)), "double or single"
              @() cgs(G, b, -1), "tolerance"
              @() bicg(G, b, NaN), "tolerance"
              @() pcg(G, b, [], 1.5), "whole"
              @() gmres(G, b, -1), "restart"
              @() lsqr(G, b, [], [], speye (2)), "preconditioner must be 3x3"
              @() pcg(G, b, [], [], {1}), "matrix or a function"
              @() bicgstab(G, b, [], [], [], [], [1; 2]), "guess must be 3x1"};
  for k = 1:rows (refusals)
    assert_error (refusals{k, :});
  end
end

function test_the_poisson_example ()
  example = fullfile (example_folder (""), "poisson.m");
  report = in_child ({"side = 20;", sprintf("source ('%s');", example), ...
                      "assert (u, host_u, 1e-7 * max (abs (host_u(:))));"}, ...
                     "BLAZER_FALLBACK", "error");
  assert (numel (strfind (report, "flag 0")), 3);
end
