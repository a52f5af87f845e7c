function number = setting (name, default)
  % The number in an environment variable, if that is set.
  number = merge (isempty (getenv (name)), default, str2double (getenv (name)));
end
