function whole = cat (dimension, varargin)
  % Y = cat (DIM, A, B, ...)
  whole = joined ('cat', {gather(dimension)}, varargin);
end
