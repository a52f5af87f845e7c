function out = spec (name, forms, varargin)
  % How the table's function NAME is compared with the host; see check_specs.
  %
  % FORMS are expressions in x and y, two arrays of one size and type. A pair {ON_DEVICE, ON_HOST}
  % stands where Octave lacks the form or differs from MATLAB. nth (K, @f, ...) is f's K-th output.
  % A form is passed over for inputs on which ON_HOST raises an error. Options follow as pairs:
  %
  %   "types"    any of "float", "complex", "integer" and "logical"; all by default
  %   "shapes"   a test that a size must pass, such as @(dims) numel (dims) == 2
  %   "prepare"  a function of one host array, applied to x and y, as to bring them into a domain
  %   "ulps"     the error allowed, as in assert_same; none by default
  %   "result"   "device", the default, or "host" for forms whose result is no gpuArray
  out = struct ("name", name, "forms", {forms}, "types", {{"float", "complex", "integer", "logical"}}, ...
                "shapes", @(dims) true, "prepare", @(x) x, "ulps", 0, "result", "device");
  for k = 1:2:numel (varargin)
    assert (isfield (out, varargin{k}), "a spec has no option %s", varargin{k});
    out.(varargin{k}) = varargin{k + 1};
  end
  out.types = cellstr (out.types);
end
