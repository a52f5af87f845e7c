function tests = structure_suite ()
  % Constructors, indexing, assignment, concatenation and shapes, against the host.
  tests = localfunctions ();
end

function inputs = arrays ()
  inputs = struct ("A", magic (4), "v", [3, 1, 4, 1, 5], "T", reshape (1:24, 2, 3, 4), "k", [2, 4]);
end

function check_statements (statements, x)
  texts = strcat ("after_statement (x, '", sampled (statements, 4), "', y)");
  like_host (texts, struct ("x", x, "y", [10, 20, 30, 40]));
end

function test_constructors ()
  pairs = {{"zeros(2, 3, 'gpuArray')", "zeros(2, 3)"}, ...
           {"ones(2, 'like', s)", "ones(2, 'single')"}, ...
           {"ones([2 1 3], 'int8', 'gpuArray')", "ones([2 1 3], 'int8')"}, ...
           {"NaN(1, 2, 'gpuArray')", "NaN(1, 2)"}, {"gpuArray.Inf(2)", "Inf(2)"}, ...
           {"true(2, 'gpuArray')", "true(2)"}, {"gpuArray.false(1, 3)", "false(1, 3)"}, ...
           {"eye(2, 3, 'like', s)", "eye(2, 3, 'single')"}, ...
           {"zeros(-1, 2, 'gpuArray')", "zeros(0, 2)"}, ...
           {"gpuArray.colon(0, 0.1, 0.3)", "0:0.1:0.3"}, ...
           {"gpuArray.linspace(1, 2, 7)", "linspace(1, 2, 7)"}, ...
           "1:n", "n:-1:1", "n:0"};
  like_host (sampled (pairs, 6), struct ("s", single (1), "n", 4), 1);
  assert (iscomplex (zeros (2, "like", gpuArray (1i))));
  assert (zeros (gpuArray (2)), zeros (2));
end

function test_indexing ()
  texts = {"A(2, 3)", "A(end)", "A(:)", "A(:, end)", "A(2:3, end:-1:1)", "A([4 1 1], [2 3])", ...
           "A([1 2; 7 9])", "v([2; 3])", "v'([1 2])", "v(logical ([1 0 1]))", ...
           "A(magic (4) > 9)", ...
           "A(k, :)", "v(k)", "A(k(1), k)", "T(:, :)", "T(2, 7)", "T(:, 2, :)", "T(1, 2, 3, 1)", ...
           "A([], :)", "v([])", "v(1:0)", {"A()", "A"}, "A(int8 (3))", "v(true)", ...
           "A(2:3, :)(2, 2)"};
  like_host (sampled (texts, 10), arrays ());
end

function test_slice_assignment ()
  check_statements ({"x(2, :) = y", "x(:, 3) = y", "x(2:3, 1:2:end) = 0", "x(:) = 1:16", ...
                     "x(end:-1:1, 1) = x(:, 1)", "x(5) = 1i", "x(1) = single (2)", ...
                     "x(x > 8) = -1", "x([]) = 1", "x(2:4:end) = y", "z = x; z(1) = 0", ...
                     "s.x = x; s.x(2) = 7; x = s.x", "c = {x}; c{1}(2) = 7; x = c{1}"}, magic (4));
  check_statements ({"x(1:2) = single ([1 2])", "x(x > 0.15) = single (2)", "x(2) = int8 (7)", ...
                     "x(x > 0.15) = int8 (7)"}, [0.1, 0.2, 0.3]);
  check_statements ({"x(2) = 300", "x(x > 1) = 2.5", "x(x > 1) = int16 (-4)"}, uint8 (1:4));
  check_statements ({"x(2) = 1", "x(x) = 0", "x(5) = 1"}, logical ([1, 0, 1]));
end

function test_growth ()
  check_statements ({"x(end + 1) = 9", "x(7) = y(1)", "x(3, :) = y", "x(2, 5, 2) = 1", ...
                     "clear x; x(2, 1:4) = y"}, 1:4);
  check_statements ({"x(3) = 1", "x(2, 2) = 1"}, []);
  check_statements ({"x(2) = int8 (1)"}, single ([]));
  check_statements ({"clear x; x(2) = single (y(1))", "clear x; x(2) = y(1) > 0"}, 1);
end

function test_indexing_that_falls_back ()
  setenv ("BLAZER_FALLBACK", "quiet");
  like_host ({"A(A > 5)", "v(v > 9)"}, arrays ());
  check_statements ({"x(2) = []", "x(:, 1) = []", "x([1 2 7 1]) = y", "x(x > 12) = y"}, magic (4));
end

function test_host_arrays_take_device_values ()
  h = [5, 6, 7];
  assert (h(gpuArray ([3, 1])), [7, 5]);
  assert (h(gpuArray (h) > 5), [6, 7]);
  h(2:3) = gpuArray ([1, 2]);
  assert (gather (h), [5, 1, 2]);
end

function test_concatenation ()
  texts = {"[v, k]", "[v; v]", "[A; 1 2 3 4]", "[0, v, []]", "[k; single([1 2])]", ...
           "[k, int8(3)]", ...
           "[true, k]", "[k, 1i]", "cat(3, A, A)", "cat(4, T, T)", "[k', k'; k]", "[A > 3, A < 9]"};
  like_host (sampled (texts, 5), arrays ());
end

function test_shapes ()
  texts = {"A'", "(A * 1i)'", "(A * 1i).'", "reshape(T, [], 4)", "reshape(A, [2 8])", ...
           "permute(T, [3 1 2])", "ipermute(T, [3 1 2])", "squeeze(T(1, 1, :))", ...
           "repmat(k, 2, 3)", ...
           "repmat(k, [1 2 2])", "circshift(A, 1, 2)", "fftshift(v)", "fliplr(A)", "rot90(A)", ...
           "meshgrid(v, k)", "ndgrid(v, k)", "shiftdim(T, 1)", "cell2mat({A, A})"};
  like_host (sampled (texts, 7), arrays ());
end
