function [identifier, varargout] = warning_of (action)
  % The identifier of the last warning that ACTION gives, and then its results.
  lastwarn ("", "");
  evalc ("[varargout{1:max(1, nargout - 1)}] = action ();");
  [~, identifier] = lastwarn ();
end
