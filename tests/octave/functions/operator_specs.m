function specs = operator_specs ()
  % Operators, conversions, and the functions that only take a number apart.
  reals = {"float", "integer", "logical"};
  integers = "int8 int16 int32 int64 uint8 uint16 uint32 uint64";
  nonzero = @(x) merge (x == 0 | isinf (x), cast (3, class (x)), x);
  no_nan = @(x) merge (isnan (x), zeros (1, class (+x)), +x);
  specs = [
    specs_of("plus times", {"F (x, y)", "F (x, y, x)", "F (x, 2)"})
    spec("minus", {"minus (x, y)", "2 - x"})
    specs_of("rdivide ldivide", {"F (x, y)"}, "ulps", 4)
    specs_of("power realpow", {"F (abs (x), y)", "F (x, 2)"}, "types", reals, "ulps", 16, ...
             "prepare", @(x) merge (isinteger (x), min (abs (x), 5), x))
    spec("power", {"power (x, y)", "x .^ 3", "2 .^ x"}, "types", "complex", "ulps", 64)
    spec("mtimes", {"mtimes (x, 2)", "3 * x"})
    spec("mtimes", {"mtimes (x, y')", "x' * y", "x.' * y", "x' * x", "x * x'", "x * real (y)'"}, ...
         "types", {"float", "complex", "logical"}, "shapes", @(dims) numel (dims) == 2, "ulps", 1)
    spec("mrdivide", {"mrdivide (x, 4)"})
    spec("mldivide", {"mldivide (4, x)"})
    spec("mpower", {"mpower (x, 2)"}, "shapes", @(dims) prod (dims) == 1)
    specs_of("mod rem", {"F (x, y)", "F (x, 2)"}, "types", {"float", "integer"}, "ulps", 1, ...
             "prepare", nonzero)
    specs_of("uminus uplus conj floor ceil fix real isnan isinf isfinite", {"F (x)"})
    % An integer keeps its class, as in round.
    spec("roundb", {{"roundb (x)", "cast (roundb (x), class (x + 0))"}})
    specs_of("abs sign imag", {"F (x)"}, "ulps", 4)
    % Octave's angle of NaN is 0.
    specs_of("angle arg", {{"F (x)", "atan2 (imag (x), real (x))"}}, "ulps", 4)
    spec("hypot", {"hypot (x, y)", "hypot (x, y, x)"}, "ulps", 4)
    spec("complex", {"complex (x)", "complex (x, y)"}, "types", "float")
    specs_of("eq ne", {"F (x, y)", "F (x, 1)"})
    % MATLAB orders complex values by their real parts, Octave by their magnitudes.
    specs_of("lt le gt ge", {{"F (x, y)", "F (real (x), real (y))"}})
    specs_of("and or xor", {"F (x, y)", "F (x, y, x)"}, "prepare", no_nan)
    spec("not", {"not (x)"}, "prepare", no_nan)
    spec("logical", {"logical (x)"}, "types", reals, "prepare", no_nan)

    specs_of("double single", {"F (x)"})
    specs_of(integers, {"F (x)"}, "types", reals)
    spec("cast", {"cast (x, 'single')", ...
                  {"cast (real (x), 'like', int8 (imag (y)))", "int8 (real (x))"}})
    spec("im2double", {"im2double (x)", "im2double (x, 'indexed')"}, "types", reals)
    spec("im2single", {{"im2single (x)", "single (im2double (x))"}, ...
                       {"im2single (x, 'indexed')", "single (im2double (x, 'indexed'))"}}, ...
         "types", reals)
    spec("typecast", {"typecast (x(:), 'uint8')", "typecast (x(:).', 'int32')", ...
                      {"typecast (x(:), 'like', int8 (1))", "typecast (x(:), 'int8')"}})
    spec("swapbytes", {"swapbytes (x)"}, "types", {"float", "integer"})

    specs_of("merge ifelse", {"F (x > 0, x, y)", "F (true, x, 1)"}, "types", reals)
    spec("merge", {"merge (real (x) > 0, x, y)"}, "types", "complex")
    spec("clip", {{"clip (x, 0.5, 2)", "merge (isnan (x), +x, min (max (x, 0.5), 2))"}}, ...
         "types", reals)
    spec("bsxfun", {"bsxfun (@minus, x, y)", "bsxfun (@times, x(:), y(:).')", ...
                    "bsxfun (@eq, x, 1)"})
  ];
end
