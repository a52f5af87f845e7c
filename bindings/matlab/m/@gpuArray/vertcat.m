function whole = vertcat (varargin)
  % Y = [A; B; ...]
  whole = joined ('vertcat', {}, varargin);
end
