function output = run_octave (code, options, settings)
  % What a new Octave prints for the script CODE, a text or a cell of lines. Fails if it does.
  % SETTINGS are for its environment, as NAME=VALUE.
  script = [tempname() ".m"];
  file = fopen (script, "w");
  fprintf (file, "%s\n", "crash_dumps_octave_core (false);", cellstr (code){:});
  fclose (file);
  remove_script = onCleanup (@() unlink (script));

  words = [{"env"}, settings, {octave_program(), "-q", "--norc", "--no-history"}, options, ...
           {script}];
  output = run_program (words{:});
end
