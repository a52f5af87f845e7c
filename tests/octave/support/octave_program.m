function program = octave_program ()
  % What starts another Octave of this version. BLAZER_OCTAVE_HOME's is not on the PATH.
  program = getenv ("BLAZER_TEST_OCTAVE");
  program = merge (isempty (program), "octave-cli", program);
end
