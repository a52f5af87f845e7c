function tests = reduction_suite ()
  % Reductions and their options. Octave 7 lacks many of MATLAB's; a pair gives the host's form.
  tests = localfunctions ();
end

function test_every_dimension ()
  forms = {"sum(x%s)", "prod(x%s)", "mean(x%s)", "any(x%s)", "all(x%s)", "sumsq(x%s)"};
  texts = {};
  for dimension = {"", ", 1", ", 2", ", 3"}
    texts = [texts, strrep(forms, "%s", dimension{1})];
  end
  texts = [texts, {"max(x)", "min(x, [], 2)", "max(x, [], 3)", "sum(x, 5)", "nnz(x)"}];
  x = reshape (mod ((1:60) * 7, 11) - 3, 3, 4, 5);
  for input = {x, single(x), x + 1i * flip(x), x > 0}
    like_host (sampled (texts, 5), struct ("x", input{1}), 16);
  end
end

function test_long_and_lopsided ()
  for shape = sampled ({[1, 70001], [70001, 3], [3, 70001], [257, 129]}, 1)
    x = reshape (mod ((1:prod (shape{1})) * 37, 1009), shape{1});
    like_host ({"sum(x, 1)", "sum(x, 2)", "max(x, [], 2)", "nthargout(2, @min, x)"}, ...
               struct ("x", x));
  end
end

function test_matlab_options ()
  x = reshape ([4, NaN, 1, 8, -2, 6, NaN, NaN, 3, 5, 7, 9], 2, 3, 2);
  zeroed = x;
  zeroed(isnan (x)) = 0;
  pairs = {{"sum(z, 'all')", "sum(z(:))"}, {"sum(z, [1 3])", "sum(sum (z, 1), 3)"}, ...
           {"max(x, [], 'all')", "max(x(:))"}, {"any(z > 8, 'all')", "true"}, ...
           {"sum(x, 'omitnan')", "sum(z)"}, {"mean(x, 2, 'omitnan')", ...
                                             "sum(z, 2) ./ sum(x == x, 2)"}, ...
           {"max(x, [], 1, 'includenan')", "max(x) + 0 * sum(x)"}, ...
           {"nthargout(2, @max, x, [], 'all', 'linear')", "12"}, ...
           {"sum(single (z), 'double')", "sum(z)"}, {"sum(z > 0, 'native')", "any(z > 0)"}};
  like_host (sampled (pairs, 5), struct ("x", x, "z", zeroed), 2);
end

function test_integers ()
  % MATLAB's sum keeps an integer class, and its mean is double.
  like_host ({{"sum(x)", "sum(x, 'native')"}, {"sum(x, 'double')", "sum(double (x))"}, ...
              {"mean(x)", "mean(double (x))"}, "max(x)", "min(x, [], 2)"}, ...
             struct ("x", uint8 ([200, 1; 100, 2])));
end

function test_empties ()
  like_host ({"sum(E)", "sum(E, 2)", "prod(E)", "all(E)", "any(E, 2)", "sum(P)", ...
              {"sum(P, 1)", "zeros(1, 0)"}, ...
              "sum(P, 2)", "max(P)", "max(E, [], 2)", {"mean(P)", "NaN"}, "nnz(E)"}, ...
             struct ("E", zeros (0, 3), "P", []));
end

function test_isequal_gives_a_host_value ()
  x = gpuArray ([1, 2, NaN]);
  assert (isequal (x(1:2), [1, 2], single ([1, 2])), true);
  assert (isequal (x, x), false);
  assert (isequal (x(1:2), [1; 2]), false);
  assert (isequaln (x, x), true);
end
