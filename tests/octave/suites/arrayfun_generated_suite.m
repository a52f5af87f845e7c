function tests = arrayfun_generated_suite ()
  % Compiled functions by the hundred: seeded programs, and each element-wise function of the table.
  % BLAZER_TEST_SEEDS sets how many programs there are, and BLAZER_TEST_FIRST_SEED where they start.
  tests = localfunctions ();
end

function test_seeded_programs_agree_with_the_interpreter ()
  first = setting ("BLAZER_TEST_FIRST_SEED", 1);
  seeds = first:first + setting ("BLAZER_TEST_SEEDS", 40) - 1;
  [x, y] = ndgrid ([-2, 0, 1, 2.5, 3, 4, 7], [-1, 0.5, 2, 5]);
  for seed = sampled (seeds, 6)
    lines = random_program (seed);
    [f, cleanup] = with_file (lines);
    [expected, actual] = deal (cell (1, 3));
    [expected{:}] = arrayfun (f, x, y);
    try
      % More than a tile of the CPU's, so that whole and partial ones are run.
      [actual{:}] = arrayfun (f, repmat (gpuArray (x), 1, 40), repmat (y, 1, 40));
      [actual{:}] = gather (actual{:});
      assert (actual, cellfun (@(v) repmat (v, 1, 40), expected, "UniformOutput", false));
    catch failure
      error ("seed %d: %s\n%s", seed, failure.message(1:min (end, 400)), strjoin (lines, "\n"));
    end
  end
end

function [results, worked] = outcome_of (action, count)
  results = cell (1, count);
  try
    [results{:}] = action ();
    worked = all (cellfun (@isgpuarray, results));
    [results{:}] = gather (results{:});
  catch
    worked = false;
  end
end

function inputs = samples ()
  whole = [1, 2, 3, 5, 8, 7];
  inputs = {[0.1, 0.25, 0.5, 0.75, 0.9, 0.3], whole, single(whole + 0.5), complex(whole, 0.5), ...
            int8(whole), uint64(whole), whole > 2};
end

% Whether NAME has such a form: one that gives for arrays what it gives for their elements.
function is_form = check_form (name, x, input_count, output_count)
  inputs = arrayfun (@(k) gpuArray (circshift (x, k)), 1:input_count, "UniformOutput", false);
  last = cellfun (@(input) input(end), inputs, "UniformOutput", false);
  [expected, is_form] = outcome_of (@() feval (name, inputs{:}), output_count);
  is_form = is_form && size_equal (expected{:}, x);
  if is_form
    [alone, is_form] = outcome_of (@() feval (name, last{:}), output_count);
    is_form = is_form && isequaln (alone{1}, expected{1}(end));
  end
  if is_form
    actual = cell (1, output_count);
    [actual{:}] = arrayfun (str2func (name), inputs{:});
    [actual{:}] = gather (actual{:});
    cellfun (@assert_same, actual, expected);
  end
end

function test_each_elementwise_function_gives_the_bits_of_its_array_version ()
  table = [__blazer_functions__(){:}];
  names = {table(strcmp ({table.group}, "Element-wise")).name};
  % These are no functions of elements alone. Floating-point bytes cannot be swapped in a kernel.
  others = {"mtimes", "mrdivide", "mldivide", "mpower", "typecast", "cast", "polyval", ...
            "realmax", "realmin", "flintmax", "intmax", "intmin", "swapbytes"};
  names = setdiff (names, others);
  report = "";
  for name = sampled_off_cpu (share_of (names), 2)
    forms = 0;
    for x = samples ()
      for counts = [1, 2, 3, 1, 2, 3; 1, 1, 1, 2, 2, 3]
        try
          forms += check_form (name{1}, x{1}, counts(1), counts(2));
        catch failure
          report = [report sprintf("%s of %d %s: %s\n", name{1}, counts(1), class (x{1}), ...
                                   failure.message)];
        end
      end
    end
    assert (forms > 0 || ! isempty (report), "no form of %s was tried", name{1});
  end
  assert (isempty (report), "%s", report);
  like_arrayfun (@(x) deal (swapbytes (x), cast (x, "single"), polyval ([1, 2, 3], double (x)), ...
                            intmax (x) - x), uint16 ([1, 258, 9]), 4);
end
