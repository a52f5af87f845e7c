function varargout = doctor ()
  % blazer.doctor ()
  % [REPORT, HEALTHY] = blazer.doctor ()
  %
  % Try each device and optional library, and report what was found, what was not, and why. HEALTHY
  % says whether the current device runs a kernel.
  if nargout > 0
    [varargout{1:nargout}] = blazer_call ('blazer.doctor');
  else
    fprintf ('%s', blazer_call ('blazer.doctor'));
  end
end
