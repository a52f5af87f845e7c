function varargout = blazer_call (varargin)
  % Internal: the gateway to the library. The MEX file of this name takes this file's place.
  varargout = {};
  error ('blazer:setup', 'Blazer''s gateway has not been compiled; run blazer_setup once');
end
