function y = in_double (f, varargin)
  % F of the arguments as doubles, and then single if any of them is. Some of Octave's functions
  % round at each step for integers, or lose digits in single.
  y = f (cellfun (@double, varargin, "UniformOutput", false){:});
  if any (cellfun (@(x) isa (x, "single"), varargin))
    y = single (y);
  end
end
