function tests = shared_tests (tests)
  % Those of Octave's TESTS that the MATLAB adapter must pass too.
  files = {"arrayfun_example_suite", "arrayfun_suite", "cases", "device_suite", "error_suite", ...
           "fusion_suite", "indexing_suite", "iterative_suite", "shape_suite", "sparse_suite", ...
           "stream_suite", "user_kernel_suite", "workload_suite"};
  left_out = {
    % MATLAB's documented interface does not tell of Ctrl-C.
    "test_ctrl_c_ends_an_endless_loop_on_the_cpu"
    % MATLAB lets no script define a function twice.
    "test_functions_of_a_script"
    % MATLAB has no type for diagonal matrices.
    "test_diagonal_matrices_are_not_made_full"
    % These expect Octave's identifiers.
    "test_faults_belong_to_the_array"
    % Octave's classdef cannot dispatch [G; 1 2], and hides the errors of [A B].
    "test_errors_at_the_statement"
    "test_bad_input_is_refused"
    % Nor `if G`, which program_suite has too.
    "test_assignments_in_a_loop_need_no_second_array"
    "test_the_language_takes_them"
    % Nor save.
    "test_saving_gives_the_hosts_matrix"
    % A function that the host lacks is only a method here.
    "test_a_function_that_octave_lacks_takes_the_full_matrix"
    "test_lsqr_finds_least_squares"
    % These use forms that spec_suite lists as beyond dispatch.
    "test_bad_input_is_named"
    "test_blocks_need_line_up_one_way_only"
    "test_cells_hold_views"
    "test_constants_keep_their_marks"
    "test_other_functions_fall_back"
    "test_permutations_are_random_and_repeatable"
  };
  missing = setdiff ([files, left_out'], [{tests.file}, {tests.name}]);
  assert (isempty (missing), "there is no test named %s", strjoin (missing, ", "));
  tests = tests(ismember ({tests.file}, files) & ! ismember ({tests.name}, left_out));
  for k = find (strcmp ({tests.file}, "indexing_suite"))
    tests(k).run = @() on_a_share (tests(k).run);
  end
end

% Its thousands of combinations would take minutes through a classdef.
function on_a_share (run)
  if isempty (getenv ("BLAZER_TEST_SHARD"))
    setenv ("BLAZER_TEST_SHARD", "1/13");
    restore = onCleanup (@() unsetenv ("BLAZER_TEST_SHARD"));
  end
  run ();
end
