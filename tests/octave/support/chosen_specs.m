function specs = chosen_specs ()
  % All specs; or those whose name, or whose file's, matches the pattern in BLAZER_TEST_SPECS.
  specs = all_specs ();
  pattern = getenv ("BLAZER_TEST_SPECS");
  if ! isempty (pattern)
    specs = specs(! cellfun (@isempty, regexp ({specs.name}, pattern)) ...
                  | ! cellfun (@isempty, regexp ({specs.file}, pattern)));
    assert (! isempty (specs), "no spec matches %s", pattern);
  end
end
