function program = test_python ()
  % BLAZER_TEST_PYTHON, or else the Python that Debian's packages are for.
  program = getenv ("BLAZER_TEST_PYTHON");
  if isempty (program)
    program = "/usr/bin/python3";
  end
end
