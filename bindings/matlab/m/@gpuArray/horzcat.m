function whole = horzcat (varargin)
  % Y = [A, B, ...]
  whole = joined ('horzcat', {}, varargin);
end
