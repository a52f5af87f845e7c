function failure = assert_error (action, pattern)
  % ACTION must raise an error whose message matches PATTERN.
  try
    action ();
  catch failure
    assert (! isempty (regexp (failure.message, pattern, "once")), ...
            "%s raised '%s', not '%s'", func2str (action), failure.message, pattern);
    return;
  end
  error ("%s raised no error", func2str (action));
end
