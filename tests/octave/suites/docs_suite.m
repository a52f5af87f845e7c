function tests = docs_suite ()
  % The page of functions, and the help that it is made from.
  tests = localfunctions ();
end

function test_every_device_function_has_help ()
  table = [__blazer_functions__(){:}];
  listed = table(! cellfun (@isempty, {table.group}) & ! [table.is_syntax]);
  missing = {listed(cellfun (@isempty, {listed.help})).name};
  assert (isempty (missing), "no help for %s", strjoin (missing, ", "));
end

function test_the_page_of_functions_is_current ()
  root = fullfile (fileparts (mfilename ("fullpath")), "..", "..", "..");
  addpath (fullfile (root, "tools"));
  assert (strcmp (fileread (fullfile (root, "docs", "functions.md")), function_page ()), ...
          "docs/functions.md is stale: run `make docs`");
end
