function run_and_exit (tests)
  % Runs TESTS, as find_tests gives them, and ends Octave with a status that tells how they went.
  crash_dumps_octave_core (false);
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
end
