function tests = language_suite ()
  % gpuArrays in Octave's statements and queries, and host code beside them.
  tests = localfunctions ();
end

function test_size_and_type_queries ()
  queries = {@size, @numel, @ndims, @length, @rows, @columns, @isempty, @isscalar, @isvector, ...
             @isreal, @iscomplex, @isnumeric, @isfloat, @isinteger, @islogical, @sizeof};
  for h = {1, single([1i, 2]), int8(ones (2, 3, 4)), true(3, 1), zeros(0, 3)}
    g = gpuArray (h{1});
    for query = queries
      assert (query{1} (g), query{1} (h{1}));
    end
    assert ({class(g), underlyingType(g), classUnderlying(g)}, ...
            {"gpuArray", class(h{1}), class(h{1})});
    assert ([isa(g, "gpuArray"), isa(g, class (h{1})), isgpuarray(h{1})], [true, false, false]);
  end
end

function test_display ()
  for h = {pi, [1.5, 2; 3, 4], int8([1, 2]), true, 1i, zeros(0, 3), ones(2, 2, 2)}
    x = h{1};
    expected = evalc ("x, disp (x)");
    x = gpuArray (x);
    assert (evalc ("x, disp (x)"), expected);
  end
  assert (sprintf ("%d,", gpuArray ([1, 2])), "1,2,");
  assert (num2str (gpuArray (pi), 3), "3.14");
end

function label = matched (value, second)
  switch value
    case 1
      label = "first";
    case {second, 9}
      label = "second";
    otherwise
      label = "other";
  end
end

function test_switch ()
  g = gpuArray ([1, 2, 3]);
  assert ({matched(g(1), 2), matched(g(2), 2), matched(g(3), 2)}, {"first", "second", "other"});
  assert ({matched(2, g(2)), matched(g, [1, 2, 3]), matched(g, [1, 2, 4])}, ...
          {"second", "second", "other"});
end

function test_conditions_and_loops ()
  g = gpuArray ([1, 2; 3, 4]);
  assert ([g > 0 && true, g > 1 && true, g(1) == 2 || false], [true, false, false]);
  count = gpuArray (0);
  while count < 3
    count += 1;
  end
  assert (gather (count), 3);
  seen = [];
  for column = g
    seen(:, end + 1) = gather (column);
  end
  assert (seen, [1, 2; 3, 4]);
end

function test_cellfun_and_arrayfun_collect_device_results ()
  like_host ({"cellfun(@sum, {x, 2 * x; x, x})", "arrayfun(@(k) x(k), [3 1])", ...
              "structfun(@max, struct ('a', x, 'b', -x))"}, struct ("x", single ([1, 2, 4])));
end

function test_library_functions_that_fuse ()
  like_host ({"deg2rad(x)", "cot(x)", "sech(x)", "atand(x)", "meansq(x)", "range(x)", "vec(x)"}, ...
             struct ("x", single ([3, 1, 4])), 16);
end

function test_fallbacks_keep_class_and_value ()
  setenv ("BLAZER_FALLBACK", "quiet");
  texts = {"A * A", "A \\ A(:, 1)", "cumsum(A)", "sort(v)", "nthargout(2, @sort, v)", ...
           "find(v > 2)", ...
           "std(A)", "median(v)", "norm(A)", "fft(v)", "diag(v)", "unique(v)", "isna(v)", ...
           "bitunpack(v)", "swapbytes(uint16 (v))", "primes(v(3))", "factor(v(3))", ...
           "normest(A)", ...
           "nchoosek(v(3), 2)", "spearman(v', v')", "vech(A)", "chol2inv(A)", ...
           "sinint(v)", "im2double(uint8 (A))", "rgb2gray(cat (3, A, A, A) / 9)", ...
           "arrayfun(@(e) e * v(1), v)", "bsxfun(@plus, v, v')", "sub2ind([9 9], v, v)"};
  like_host (sampled (texts, 10), struct ("A", single (magic (3)), "v", ...
                                          single ([3, 1, 4, 1, 5])), 64);
end

function test_functions_with_host_results ()
  h = [3, 1, 4];
  for f = {@issorted, @flintmax, @mat2str, @base64_encode, @rats, @num2cell, ...
           @(x) isdefinite(x(1)), @(x) intmax(int8 (x)), @(x) dec2base(x, 3)}
    assert (f{1} (gpuArray (h)), f{1} (h));
  end
end

function test_a_fallback_warns_once_by_name ()
  output = in_child ({"x = gpuArray (1:3);", "y = poly (poly (x));", "z = roots (x);", ...
                      "assert (isgpuarray (y) && blazer.stats ().fallbacks == 3);"}, ...
                     "BLAZER_FALLBACK", "warn");
  assert (regexp (output, '\w+(?= has no device version)', "match"), {"poly", "roots"});
end

function test_host_code_is_unchanged ()
  calls = {"sum ()", "sum (1, 2, 3)", "zeros (2, 'foo')", "[1 2] + [1 2 3]", "max (1, 2, 3)", ...
           "ones (2, 'like', single (1))", "cellfun ('sum', {1:3})", "cellfun (@numel, {1:3})", ...
           "func2str (@sin)", "feval (@max, [1 5])", "nthargout (1:2, @max, [1 5])", "randi ()", ...
           "assert (1, 2)", "assert (false)", "error ('my:id', 'x%d', 1)", "mean ()", ...
           "['a', 66]", ...
           "nargin ('mean')", "exist ('sum')", "exist ('mean')", "[1, int8(2)]", ...
           "class (randi (3, 'int8'))", "arrayfun (@(x) x + 1, 1:2)", "sprintf ('%d', 1:3)"};
  code = {"warning off backtrace"};
  for call = calls
    code{end + 1} = sprintf ("try, %s, catch e, disp ([e.identifier, e.message]), end", call{1});
  end
  assert (in_child (code), run_octave (code, {}, {}));
end

function test_a_host_array_keeps_its_class_when_given_a_gpuarray ()
  for host = {true(2), true, "abc", 'abc', int8([1 2 3]), single([1 2 3]), 1:3}
    value = cast ([1 0], merge (ischar (host{1}), "double", class (host{1})));
    expected = after_statement (host{1}, "x([1 2]) = cast (y, class (x))", value);
    actual = after_statement (host{1}, "x([1 2]) = y", gpuArray (value));
    assert ({class(actual), double(actual)}, {class(expected), double(expected)});
  end
end
