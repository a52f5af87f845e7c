function tests = sorting_suite ()
  % Sorting and sets on large inputs with many ties, on mixed classes, and on bad input.
  tests = localfunctions ();
end

function x = with_ties (rows, columns, levels)
  x = reshape (mod (floor ((1:rows * columns) .^ 2 * sqrt (2)), levels), rows, columns);
end

function assert_outputs (f, args, varargin)
  % F of ARGS, of which the first goes to the device, must give these outputs.
  actual = cell (size (varargin));
  [actual{:}] = f (gpuArray (args{1}), args{2:end});
  assert (all (cellfun (@isgpuarray, actual)));
  [actual{:}] = gather (actual{:});
  cellfun (@assert_same, actual, varargin);
end

function test_large_sorts_are_stable ()
  x = with_ties (30011, 3, 50);
  x(7:101:end) = NaN;
  [sorted, order] = sort (x, "descend");
  assert_outputs (@sort, {x, "descend"}, sorted, order);
  [sorted, order] = sort (x, 2);
  assert_outputs (@sort, {x, 2}, sorted, order);
  [sorted, order] = host_sort (x, 1, true, "auto", "last");
  assert_outputs (@maxk, {x, 900}, sorted(1:900, :), order(1:900, :));
end

function test_wide_rows_take_few_launches ()
  for width = sampled ([17, 75, 1000], 1)
    % Rows differ only here and there, so that every column can decide.
    x = double (with_ties (300, width, 997) < 2000 / width);
    signs = 1 - 2 * (mod (1:width, 3) == 0);
    order = host_row_order (x, signs < 0);
    cost = cost_of (@() assert_outputs (@sortrows, {x, signs .* (1:width)}, x(order, :), order));
    assert (cost.launches < 500 || ! strcmp (gpuDevice ().Backend, "cpu"));
    assert (issortedrows (gpuArray (x(order, :)), signs .* (1:width)));
    assert (! issortedrows (gpuArray (x(order, :))));
  end
end

function test_large_unique ()
  x = with_ties (100003, 1, 5000);
  [values, first, groups] = unique (x, "first");
  [earliest, moves] = sort (first(:));
  [~, new_groups] = sort (moves);
  triples = with_ties (20011, 3, 7);
  [distinct, last, row_groups] = unique (triples, "rows", "last");
  cases = {
    {x},                        {values}
    {x},                        {values, first(:), groups(:)}
    {x, "stable"},              {x(earliest), earliest, new_groups(groups(:))}
    {triples, "rows", "last"},  {distinct, last(:), row_groups(:)}
  };
  for k = sampled (1:rows (cases), 1)
    assert_outputs (@unique, cases{k, 1}, cases{k, 2}{:});
  end
end

function test_large_sets ()
  a = with_ties (60001, 1, 9000);
  b = with_ties (7001, 1, 6000) + 5000;
  [found, highest] = ismember (a, flipud (b));
  assert_outputs (@ismember, {a, b}, found, found .* (numel (b) + 1 - highest));
  for f = sampled ({@union, @intersect, @setdiff, @setxor}, 1)
    assert_outputs (f{1}, {a, b}, f{1} (a, b));
  end
end

function test_mixed_classes_match_exactly ()
  big = int64 (2)^53;
  cases = {
    @ismember,  {[0.6, 1, 300, NaN], int8([127, 1, 0])},    {logical([0, 1, 0, 0]), [0, 2, 0, 0]}
    @ismember,  {[big, big + 1], [1, 2^53]},                {[true, false]}
    @ismember,  {uint8([200, 127]), int8([127, -56])},      {[false, true]}
    @ismember,  {int8([1, 2]), [0.6, 2; 1, 2], "rows"},     {true, 2}
    @ismember,  {int8([1, 2]), [1i, 2]},                    {[false, true]}
    @intersect, {int8([1, 2]), [0.6, 2]},                   {int8(2), 2, 2}
    @setdiff,   {[1, 2, 3], single(2)},                     {single([1, 3])}
    @setdiff,   {[0.6, 0.7, 3], int8(2)},                   {int8([1, 3]), [1; 3]}
    @intersect, {[0.1, 0.1 + 1e-12], single(0.1)},          {single(0.1), 1, 1}
    @union,     {[true, false], 2},                         {[0, 1, 2]}
  };
  for k = sampled (1:rows (cases), 1)
    assert_outputs (cases{k, 1}, cases{k, 2}, cases{k, 3}{:});
  end
end

function test_characters_stay_characters ()
  assert (repelem ("ab", gpuArray ([2, 1])), "aab");
  assert_error (@() union (gpuArray (97), "b"), "no device version for characters");
end

function test_no_rows_are_sorted_however_many_columns ()
  assert (issorted (zeros (0, 2 ^ 40, "gpuArray")));
end

function test_complex_values_of_one_magnitude_and_angle_stay_apart ()
  x = complex ([1e300, 1e300, 1e300], [2e-300, 1e-300, 2e-300]);
  assert_outputs (@unique, {x}, x([2, 1]), [2; 1], [2; 1; 2]);
end

function test_host_arrays_get_the_functions_that_octave_lacks ()
  [values, places] = maxk ([3, NaN, 9, 3], 2);
  assert ({values, places}, {[9, 3], [3, 1]});
  assert (issortedrows ([1, 2; 1, 3]));
end

function test_bad_input_is_named ()
  g = gpuArray (magic (4));
  cases = {
    @() sort (g, "up"),                         "'ascend' or 'descend'"
    @() sort (g, 1, 2),                         "at most one dimension"
    @() sort (g, "ComparisonMethod", "size"),   "'auto', 'real' or 'abs'"
    @() sortrows (g, 5),                        "no column 5 among 4"
    @() sortrows (g, [1, 2], cell (1, 3)),      "one for each column"
    @() sortrows (cat (3, g, g)),               "must be a matrix"
    @() mink (g, -1),                           "K cannot be negative"
    @() nth_element (g, [1, 3]),                "step of 1 or -1"
    @() nth_element (g, 5),                     "from 1 to 4"
    @() lookup (1:3, g, "mb"),                  "option must be"
    @() issorted (g, "sideways"),               "direction must be"
    @() unique (g, "sorted", "stable"),         "only one of"
    @() ismember (g, 1:3, "rows"),              "as many columns"
    @() union (int8 (g), int16 (1)),            "cannot combine int8 with int16"
  };
  cellfun (@assert_error, cases(:, 1), cases(:, 2), "UniformOutput", false);
end
