function check_distributed (stride = 1)
  % Operations on distributed arrays against the same on ordinary gpuArrays. Each worker runs this.
  % Every STRIDE-th of the many forms is tried. Values are quarters, so sums are exact in any order.
  rand ("state", 1);
  check_forms (stride);
  check_shares ();
  check_single_elements ();
  check_integer_totals ();
  check_timing ();
  check_random_values ();
  check_constructors ();
  check_refusals ();
end

function forms = forms_for (dims)
  forms = {"x .* y - 2", "max (x, y) + (x > y)", "int8 (x) + 100", "complex (x, y) .* w", ...
           "x + w(:, 1)", "x - w(1, :, 1)", "x - mean (x, 1) * rows (x)", "x - x(:, 1)", ...
           "x / x(end)", "arrayfun (@(a, b) a * b + 1, x, w)", "w(1 + (x > 0))", ...
           "sum (x(:))", "sum (x, 1)", "sum (x, 2)", "sum (x, 3)", "sum (x, 'all')", ...
           "sum (x, [1 3])", "prod (sign (x), 2)", "any (x > 3, 2)", "all (x(:) > -4)", "nnz (x)", ...
           "max (x, [], 2)", "nth (2, @max, x, [], 2)", "nth (2, @min, x(:))", ...
           "max (complex (x, y), [], 2)", "max (complex (x, y), [], 1)", "dot (x(:), y(:))", ...
           "norm (x(:), 1)", "x(:)", "reshape (x, [], rows (x)) + 1", "x(2:end)", "x(end:-2:1)", ...
           "x(:, 2:end) - x(:, 1:end - 1)", "x(:, 1:2:end)", "x(end, :)", "x(:, end)", "x(2)", ...
           "x(:, [])", "flip (x, 1)", "flip (x, 2) + y", "flip (x, 3)", "circshift (x, 1, 1)", ...
           "circshift (x, 1, 2) - y", "circshift (x, [-1 -2 1])", "diff (x)", "diff (x, 1, 2)", ...
           "[x, y]", "[x; w]", "cat (3, w, x)", "repmat (x, 2, 1)", "repmat (x, 1, 1, 1, 2)", ...
           "after_statement (x, 'x(:, 1) = 7', y)", "after_statement (x, 'x(1, :) = y(end, :)', y)", ...
           "after_statement (x, 'x(:, 2:end) = x(:, 1:end - 1)', y)", ...
           "after_statement (x, 'x(end:-2:1) = y(1:2:end)', y)", ...
           "after_statement (x, 'x(x > y) = 9', y)", "after_statement (x, 'x(:) = 1', y)", ...
           "after_statement (x, 'x(2) = y(end)', y)", "after_statement (w, 'x(:, :, :) = y', y)", ...
           "after_statement (w, 'x(1, :) = y(1, :)', y)", "isequal (x, y)", "isequal (x, x + 0)", ...
           "fft (w(1:2, 1)) .* x(1, :, 1)"};
  if numel (dims) == 2
    forms = [forms, {"w' * x", "x * w'", "x * w(1, :)'", "x * y(1, :)(:)", "w * y(1, :)(:)", ...
                     "x(:)' * y(:)", "x * (w' * y)", "(1i * w') * single (x)", "x * w(1:2, :)'"}];
  end
end

function check_forms (stride)
  quarters = @(dims) round (rand (dims) * 28 - 14) / 4 + 1 / 8;
  turn = 0;
  % Uneven splits, fewer columns than workers, vectors, and pages.
  for dims = {[4 37], [8 2], [16 1], [2 11], [1 13], [4 3 5]}
    [x, y, w] = deal (quarters (dims{1}), quarters (dims{1}), gpuArray (quarters (dims{1})));
    for form = forms_for (dims{1})
      if mod (++turn, stride) == 0
        check_form (form{1}, x, y, w);
      end
    end
  end
end

function check_form (text, x, y, w)
  f = str2func (["@(x, y, w) " text]);
  try
    expected = gather (f (gpuArray (x), gpuArray (y), w));
  catch
    assert (isvector (x), "%s fails for a matrix: %s", text, lasterr ());
    return;
  end
  try
    assert_same (gather (f (blazer.distribute (x), blazer.distribute (gpuArray (y)), w)), expected);
  catch failure
    error ("%s on %s: %s", text, mat2str (size (x)), failure.message);
  end
end

function check_shares ()
  whole = reshape (1:42, 2, 3, 7);
  d = blazer.distribute (whole);
  assert (isdistributed (d) && isgpuarray (d) && ! isdistributed (gpuArray (whole)));
  assert (size (d), [2 3 7]);
  assert (evalc ("d"), "d = 2x3x7 double gpuArray, distributed\n");

  [part, first] = blazer.share (d);
  counts = spmdCat (size (part, 3));
  assert (sum (counts) == 7 && max (counts) - min (counts) <= 1);
  assert (gather (part), whole(:, :, first + (0:size (part, 3) - 1)));
  assert (gather (spmdCat (blazer.share (reshape (d, 21, 2)))), reshape (whole, 21, 2));

  copy = blazer.replicate (d);
  assert (! isdistributed (copy) && isequal (copy, whole));
  assert (! isdistributed (blazer.distribute (5)) && ! isdistributed (blazer.distribute ([])));
  assert (! isdistributed (sum (d, 3)) && isdistributed (sum (d, 2)));
  d(:) = 0;
  assert (isdistributed (d) && isdistributed (zeros (9, "like", d)));

  % A result is there for one worker alone to read.
  total = sum (d(:) + 1);
  if spmdIndex () == spmdSize ()
    assert (gather (total), 42);
  end
end

% A power of a number from the host is a product, with other bits.
function check_single_elements ()
  bases = gpuArray ((1:40) / 7);
  threes = blazer.distribute ([3 3 3]);
  expected = gather (bases .^ gpuArray ([3 3])(1));
  for exponent = {threes(1), threes(3), max(threes)}
    assert_same (gather (bases .^ exponent{1}), expected);
  end
end

function check_integer_totals ()
  x = int8 (cat (3, [100 1; 100 2], [-100 3; -90 4]));
  assert (gather (sum (blazer.distribute (x), [1 3], "native")), int8 ([10 10]));
end

function total = summed_after (seconds, d)
  pause (seconds);
  total = sum (d);
end

function check_timing ()
  d = blazer.distribute (1:9);
  assert (gputimeit (@() summed_after (0.002 * (spmdIndex () == 1), d)) > 0);
  timeit (@() summed_after (0, d));
  assert (spmdPlus (1), spmdSize ());
end

function values = drawn (generator)
  gpurng (3, generator);
  values = {randn(3, 7, "gpuArray"), rand(1, 11, "single", "gpuArray"), ...
            randn(13, 1, "single", "gpuArray"), randi(9, 5, 5, "gpuArray"), ...
            arrayfun(@(x) x + rand (), gpuArray.zeros (1, 10)), rand(1, "gpuArray")};
end

function check_random_values ()
  for generator = sampled ({"Threefry", "Philox", "CombRecursive"}, 1)
    expected = drawn (generator{1});
    blazer.distribute ("on", 10);
    actual = drawn (generator{1});
    blazer.distribute ("off");
    assert (cellfun (@isdistributed, actual), [true(1, 5), false]);
    cellfun (@(a, b) assert_same (gather (a), gather (b)), actual, expected);
  end
end

function check_constructors ()
  made = @() {gpuArray(magic (5)), gpuArray(1:20), gpuArray.eye(5), gpuArray.linspace(0, 1, 21), ...
              true(4, 5, "gpuArray"), gpuArray.colon(3, 30), gpuArray.zeros(19, 1)};
  expected = made ();
  blazer.distribute ("on", 20);
  actual = made ();
  blazer.distribute ("off");
  assert (cellfun (@isdistributed, actual), [true(1, 6), false]);
  cellfun (@(a, b) assert_same (gather (a), gather (b)), actual, expected);
  assert (! isdistributed (gpuArray.zeros (2 ^ 20, 1)));

  assert_error (@() blazer.distribute ("maybe"), "'on'");
  assert_error (@() blazer.distribute ("on", -1), "negative");
  assert_error (@() blazer.distribute ({1}), "numeric");
end

function check_refusals ()
  setenv ("BLAZER_FALLBACK", "quiet");
  d = blazer.distribute (magic (80));
  refused = {@() d', @() sort (d), @() cumsum (d), @() d([1 5 2]), @() d(d > 3), @() find (d), ...
             @() inv (d), @() fft (d), @() poly (d), @() perms (d(1:3)), @() sprintf ("%d", d), ...
             @() repmat (d, 1, 2), @() after_statement (d, "x([1 5 2]) = 0", d), ...
             @() blazer.move (d, 1 + (gpuDevice ().Index == 1))};
  for action = refused(1:end - (gpuDeviceCount () == 1))
    cost = cost_of (@() assert_error (action{1}, "distributed array"));
    assert (cost.bytes_downloaded < 1000, "%s gathers", func2str (action{1}));
  end
end
