function specs = query_specs ()
  specs = [sizes(); classes(); values()];
  [specs.result] = deal ("host");
end

function specs = of_one_argument (names)
  specs = cellfun (@(name) spec (name, {[name " (x)"]}), names(:));
end

function specs = sizes ()
  specs = [
    of_one_argument({"ndims", "length", "rows", "columns", "nzmax", "sizeof", "isempty", ...
                     "isscalar", "isvector", "isrow", "iscolumn", "ismatrix", "issquare"})
    spec("size", {"size (x)", "size (x, 2)", "size (x, 40)", "size (x, [3 1])", ...
                  "size (x, 2, 1)", ...
                  "nth (2, @size, x)", "nth (5, @size, x)", "nth (2, @size, x, [3 2])"})
    spec("numel", {"numel (x)", "numel (x, 1:2, ':')", "numel (x, ':', y)"})
    spec("height", {{"height (x)", "rows (x)"}})
    spec("width", {{"width (x)", "columns (x)"}})
    spec("size_equal", {"size_equal (x, y)", "size_equal (x, y, x(:))", "size_equal ({1}, x)"})
  ];
end

function specs = classes ()
  specs = [
    of_one_argument({"isnumeric", "isreal", "iscomplex", "isfloat", "isinteger", "islogical", ...
                     "issparse"})
    spec("isbool", {{"isbool (x)", "islogical (x)"}})
  ];
end

function specs = values ()
  matrices = {"shapes", @(dims) numel (dims) == 2 && all (dims > 0)};
  floats = {"types", {"float", "complex"}};
  square = {"prepare", @(x) x(1:min (size (x)), 1:min (size (x)))};
  specs = [
    spec("allfinite", {{"allfinite (x)", "all (isfinite (x(:)))"}})
    spec("anynan", {{"anynan (x)", "any (isnan (x(:)))"}})
    spec("isequal", {"isequal (x, y)", "isequal (x, x, gather (x))", "isequal (x, x, y)", ...
                     "isequal (x, x(:))", "isequal (x, real (x))"})
    spec("isequaln", {"isequaln (x, y)", "isequaln (x, x, gather (x))", "isequaln (x, x, y)", ...
                      "isequaln (x, x(:))", "isequaln (x, single (x))", "isequaln (x, {x})"})
    spec("issymmetric", {"issymmetric (x)", "issymmetric (x + x.')"})
    spec("issymmetric", {"issymmetric (x - x.', 'skew')", "issymmetric (x, 'skew')", ...
                         "issymmetric (x + x.' + y / 1e4, 1e-3)", ...
                         "issymmetric (x - x.' + y / 1e4, 'skew', 1e-6)"}, floats{:}, square{:}, ...
         matrices{:})
    spec("ishermitian", {"ishermitian (x)", "ishermitian (x + x')", "ishermitian (x + x.')", ...
                         "ishermitian (x - x', 'skew')", ...
                         "ishermitian (x + x' + y / 1e4, 1e-3)"}, ...
         floats{:}, square{:})
    spec("isdiag", {"isdiag (x)", "isdiag (diag (x(:)))", "isdiag (tril (x))"})
    spec("istril", {"istril (x)", "istril (tril (x))", "istril (tril (x, 1))"})
    spec("istriu", {"istriu (x)", "istriu (triu (x))", "istriu (triu (x, -1))"})
    spec("isbanded", {"isbanded (x, 3, 3)", "isbanded (tril (x, 1), 6, 1)", ...
                      "isbanded (tril (x, 1), 1, 6)"}, matrices{:})
    spec("bandwidth", {"bandwidth (x, 'lower')", "bandwidth (tril (x, 1), 'upper')", ...
                       "nth (2, @bandwidth, x)", "bandwidth (triu (x, 1), 'lower')"})
  ];
end
