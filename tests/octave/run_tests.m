% Runs the Octave tests on the current device (BLAZER_DEVICE).
%
%   octave-cli -q --no-history --path BUILD/octave tests/octave/run_tests.m [NAME ...]
%
% A NAME is a file of suites/ or cases/, without ".m", or the name of one test.
tests_folder = fileparts (mfilename ("fullpathext"));
addpath (fullfile (tests_folder, "support"));
add_test_folders ();
run_and_exit (find_tests (tests_folder, argv ()));
