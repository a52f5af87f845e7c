function tests = named_tests (tests, names)
  % Those of TESTS whose name or file is among NAMES; all, if there are no names.
  unknown = setdiff (names, [{tests.file}, {tests.name}]);
  if ! isempty (unknown)
    error ("there is no test named %s", unknown{1});
  elseif ! isempty (names)
    tests = tests(ismember ({tests.file}, names) | ismember ({tests.name}, names));
  end
end
