% Runs the Octave tests on the current device (BLAZER_DEVICE).
%
%   octave-cli -q --no-history --path BUILD/octave tests/octave/run_tests.m [NAME ...]
%
% A NAME is a file of suites/ or cases/, without ".m", or the name of one test.
tests_folder = fileparts (mfilename ("fullpathext"));
addpath (fullfile (tests_folder, "support"), fullfile (tests_folder, "suites"), ...
         fullfile (tests_folder, "functions"), fullfile (tests_folder, "references"), ...
         fullfile (tests_folder, "compiled"), ...
         fullfile (tests_folder, "..", "..", "examples", "arrayfun"), ...
         fullfile (tests_folder, "..", "..", "bench", "workloads"));
crash_dumps_octave_core (false);

tests = find_tests (tests_folder, argv ());
failed = 0;
for test = tests
  % A test that expects a fallback says so.
  setenv ("BLAZER_FALLBACK", "error");
  try
    test.run ();
  catch failure
    failed++;
    printf ("FAILED %s: %s\n%s\n\n", test.file, test.name, failure.message);
    fflush (stdout);
  end
end
printf ("%d passed, %d failed\n", numel (tests) - failed, failed);
exit (failed > 0);
