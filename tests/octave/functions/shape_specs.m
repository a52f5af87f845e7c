function specs = shape_specs ()
  specs = [dimensions(); joins(); flips(); repeats(); diagonals(); padding(); cells()];
end

function specs = dimensions ()
  specs = [
    spec("transpose", {"transpose (x)", "x.'"})
    spec("ctranspose", {"ctranspose (x)", "x'"})
    spec("reshape", {"reshape (x, [1, numel(x)])", "reshape (x, 1, 1, numel (x))", ...
                     "reshape (x, 2, [])"})
    spec("squeeze", {"squeeze (x)", "squeeze (reshape (x, 1, 1, []))"})
    spec("permute", {"permute (x, [3 1 4 2])"})
    spec("ipermute", {"ipermute (x, [3 1 4 2])"})
    spec("shiftdim", {"shiftdim (x)", "shiftdim (x, 1)", "shiftdim (x, 5)", "shiftdim (x, -2)"})
    spec("shiftdim", {"nth (2, @shiftdim, x)"}, "result", "host")
    spec("vec", {"vec (x)", "vec (x, 3)"})
  ];
end

function specs = joins ()
  % Octave's blkdiag makes every class double.
  specs = [
    spec("vertcat", {"vertcat (x, y)", "[x; []; y]"})
    spec("horzcat", {"horzcat (x, y, x)", "[x, gather(y)]"})
    spec("cat", {"cat (3, x, y)", "cat (1, x)"})
    spec("cell2mat", {"cell2mat ({x, y; y, x})", "cell2mat ({x, gather(y)})", ...
                      "cell2mat (cat (3, {x; y}, {y; x}))"}, "shapes", @(dims) all (dims > 0))
    spec("blkdiag", {{"blkdiag (x)", "x * 1"}, ...
                     {"blkdiag (x, 3, y)", "cast (blkdiag (x, 3, y), class (x + 0))"}}, ...
         "shapes", @(dims) numel (dims) == 2)
  ];
end

function specs = flips ()
  specs = [
    spec("flip", {"flip (x)", "flip (x, 2)", "flip (x, 3)"})
    spec("flipdim", {{"flipdim (x, 2)", "flip (x, 2)"}})
    spec("flipud", {"flipud (x)"})
    spec("fliplr", {"fliplr (x)"})
    spec("rot90", {"rot90 (x)", "rot90 (x, 2)", "rot90 (x, -1)", "rot90 (x, 4)"})
    spec("rotdim", {"rotdim (x)", "rotdim (x, 2)", "rotdim (cat (3, x, y), 3, [3 1])", ...
                    "rotdim (reshape (x, 1, 1, []))", "rotdim (reshape (x, 1, 1, []), 2)"})
    spec("circshift", {"circshift (x, 1)", "circshift (x, -9, 2)", "circshift (x, [1 -2])", ...
                       "circshift (cat (3, x, y), [0 1 1])", {"circshift (x, 1, 7)", "x"}})
    spec("shift", {"shift (x, 2)", "shift (x, -1, 2)"})
    spec("fftshift", {"fftshift (x)", "fftshift (x, 2)"})
    spec("ifftshift", {"ifftshift (x)", "ifftshift (x, 2)"})
  ];
end

function specs = repeats ()
  % Octave's repelem merges the dimensions that it has no counts for.
  specs = [
    spec("repmat", {"repmat (x, 2)", "repmat (x, 2, 0)", "repmat (x, [1 2 2])", ...
                    "repmat (x, 2, 1, 2)", "repmat (x, [2 1], [1 2])", "repmat (x, -1, 2)", ...
                    "repmat (x, [], 2)"})
    spec("repelem", {"repelem (x, 3)", "repelem (x, mod (1:numel (x), 3))"}, ...
         "shapes", @(dims) numel (dims) == 2 && any (dims == 1) && all (dims > 0))
    spec("repelem", {"repelem (x, 2, 3)", "repelem (x, 1, 2, 2)", ...
                     "repelem (x, 1:rows (x), 2)", "repelem (x, 2, mod (1:columns (x), 3))"}, ...
         "shapes", @(dims) numel (dims) < 4)
  ];
end

function specs = diagonals ()
  specs = [
    spec("diag", {"diag (x)", "diag (x, 2)", "diag (x, -1)", "diag (x, 9)", ...
                  "diag (x(:), 22, 3)", ...
                  "diag (x(:), 21, 23)"})
    spec("tril", {"tril (x)", "tril (x, 1)", "tril (x, -2)", "tril (x, -1, 'pack')"})
    spec("triu", {"triu (x)", "triu (x, 1)", "triu (x, -2)", "triu (x, 'pack')"})
    spec("vech", {"vech (x)", "vech (x(1:3, 1:3))"})
    spec("nonzeros", {{"nonzeros (x)", "x(x != 0)(:)"}})
  ];
end

function specs = padding ()
  % Octave has neither paddata nor trimdata, and its resize takes no options.
  specs = [
    spec("postpad", {"postpad (x, 9)", "postpad (x, 2)", "postpad (x, 6, 3, 2)", ...
                     "postpad (x, 2, 1, 3)"})
    spec("prepad", {"prepad (x, 9)", "prepad (x, 2)", "prepad (x, 6, 3, 2)"})
    spec("resize", {"resize (x, 3)", "resize (x, 2, 6)", "resize (x, [5 2 2 2])", ...
                    {"resize (x, 2, 'Dimension', 2, 'Side', 'leading')", ...
                     "cast (prepad (x, 2, 0, 2), class (x))"}})
    spec("paddata", {{"paddata (x, 12)", ...
                       "cast (postpad (x, 12, 0, 1 + isrow (x) - isscalar (x)), class (x))"}, ...
                     {"paddata (x, [2 12])", "resize (x, max (rows (x), 2), 12)"}, ...
                     {"paddata (x, 12, 'Dimension', 2, 'Side', 'leading', 'FillValue', 1)", ...
                      "cast (prepad (x, 12, 1, 2), class (x))"}})
    spec("paddata", {continued("edge", "1 1 1 1 1 1 2 3 4 4 4 4 4 4 4"), ...
                     continued("circular", "4 1 2 3 4 1 2 3 4 1 2 3 4 1 2"), ...
                     continued("flip", "4 4 3 2 1 1 2 3 4 4 3 2 1 1 2"), ...
                     continued("reflect", "2 3 4 3 2 1 2 3 4 3 2 1 2 3 4")}, ...
         "shapes", @(dims) dims(1) == 4)
    spec("trimdata", {{"trimdata (x, [2 9])", "x(1:min (2, end), 1:min (9, end), :, :)"}, ...
                      {"trimdata (x(1:4, :), 1, 'Side', 'both')", "x(1:4, :)(2, :)"}})
  ];
end

function form = continued (pattern, indices)
  form = {["paddata (x, 15, 'Side', 'both', 'Pattern', '" pattern "')"], ["x([" indices "], :)"]};
end

function specs = cells ()
  specs = [
    spec("num2cell", {"num2cell (x){end}", "num2cell (x, 1){2}", "num2cell (x, [2 3]){end}"})
    spec("num2cell", {"size (num2cell (x))", "size (num2cell (x, [1 5]))"}, "result", "host")
    spec("mat2cell", {"mat2cell (x, [1, rows(x) - 1]){2}", ...
                      "mat2cell (x, [1, 0, rows(x) - 1], [columns(x) - 2, 2]){3, 2}"})
    spec("mat2cell", {"size (mat2cell (x, [0, rows(x)], [0, 0, columns(x)]))"}, "result", "host")
  ];
end
