function tests = elementwise_suite ()
  % Operators and math functions, against the host.
  tests = localfunctions ();
end

function texts = calls (names, inputs)
  texts = strcat (strsplit (names), ["(" inputs ")"]);
end

function names = integer_classes ()
  names = {"int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"};
end

function test_operators_on_special_values ()
  for type = {"double", "single"}
    x = cast ([-Inf, -2.5, -1, -0, 0, 0.5, 1, 3, Inf, NaN], type{1});
    like_host ({"x + y", "x - y", "x .* y", "x ./ y", "x .\\ y", "x < y", "x <= y", "x > y", ...
                "x >= y", "x == y", "x != y"}, struct ("x", x, "y", x'));
    like_host ([{"-x", "+x", "2 * x", "x / 4", "4 \\ x", "x .^ 2", "x .^ -1"}, ...
                calls("abs floor ceil fix round isnan isinf isfinite real conj", "x")], ...
               struct ("x", x));
    like_host (calls ("max min atan2 hypot", "x, y"), struct ("x", x, "y", x'), 4);
  end
end

function test_real_functions ()
  for type = {"double", "single"}
    x = cast ([-Inf, -30, -2.5, -0, 0, 1e-9, 0.5, 1, 7, 30, Inf, NaN], type{1});
    like_host (calls ("exp expm1 sin cos tan atan sinh cosh tanh asinh erf erfc cbrt sign", ...
                      "x"), ...
               struct ("x", x), 16);
    like_host ([calls("sqrt log log2 log10 log1p", "x"), ...
                {"acosh(x + 1)", "x .^ 0.3", "2 .^ x"}], ...
               struct ("x", abs (x)), 16);
    like_host ([calls("asin acos atanh", "x"), {"gamma(3 * x + 4.5)"}], ...
               struct ("x", cast (-1:0.25:1, type{1})), 32);
  end
end

function test_mod_and_rem ()
  for type = sampled ({"double", "single", "int8", "int32", "int64"}, 2)
    x = cast ([-7, -3, -1, 1, 2, 6, 7.5], type{1});
    like_host ({"mod(x, y)", "rem(x, y)", "mod(x, 0)"}, struct ("x", x, "y", x'), 1);
  end
end

function test_complex_functions ()
  for type = sampled ({"double", "single"}, 1)
    z = cast ([1 + 2i, -0.5 + 0.25i, -3 - 1i, 0.1 - 0.7i], type{1});
    names = ["abs angle real imag conj sign sqrt exp log log10 log2 sin cos tan sinh cosh ", ...
             "tanh asin acos atan asinh acosh atanh round floor isnan"];
    like_host (calls (names, "z"), struct ("z", z), 64);
    like_host ({"z + w", "z - w", "z .* w", "z ./ w", "z .^ w", "z .^ 2", "2 ./ z", "z == w", ...
                "complex(imag (z), real (z))"}, struct ("z", z, "w", z.'), 64);
    % MATLAB orders complex values by their real parts, Octave by their magnitudes.
    like_host ({{"z < w", "real (z) < real (w)"}}, struct ("z", z, "w", z.'));
  end
end

function test_integers_round_and_saturate ()
  for type = sampled (integer_classes (), 3)
    x = [intmin(type{1}), cast([-7, -1, 0, 1, 2, 7, 100], type{1}), intmax(type{1})];
    like_host ({"x + y", "x - y", "x .* y", "x ./ y", "x < y", "x == y", "max(x, y)"}, ...
               struct ("x", x, "y", x'));
    like_host ({"-x", "abs(x)", "sign(x)", "x * 0.5", "x + 0.75", "x / 2", "3 - x", "x .^ 2", ...
                "x > 1.5", "x + true", "double(x)", "single(x)", "int8(x)", "uint64(x)"}, ...
               struct ("x", x));
    % Halves round away from zero, as in MATLAB; Octave's int64 rounds them up.
    like_host ({{"x + 0.5", "cast(double (x) + 0.5, class (x))"}}, struct ("x", x(2:end - 1)));
  end
end

function test_conversions ()
  x = [-Inf, -1e19, -300.5, -0.5, 0, 0.49, 2.5, 255.5, 7e4, 5e9, 1e19, 1e300, Inf, NaN];
  like_host ([strcat(integer_classes (), "(x)"), {"single(x)", "cast(x, 'int16')"}], ...
             struct ("x", x));
  like_host ({{"cast([1.5 300], 'like', x)", "uint8([1.5 300])"}}, struct ("x", uint8 (1)));
end

function test_logical_and_mixed_types ()
  like_host ({"m & x", "m | x", "xor(m, x)", "! x", "m + m", "-m", "m .* s", "x + s", "i .* x", ...
              "i + s", "logical(x)", "x + 'a'", "x + (1:4)", "x == s", "plus(x, s, 1)"}, ...
             struct ("x", [0, 1.5, -2, 0], "m", logical ([0, 1, 0, 1]), ...
                     "s", single ([1, 1.5, 3, 4]), "i", int16 ([5, -6, 7, 8])));
end

function test_expansion_and_empties ()
  like_host ({"T + r", "T .* c", "c - r", "E + r", "exp(E)", "E < 1", "c .* r + eye(2, 3)"}, ...
             struct ("T", reshape (1:24, 2, 3, 4), "r", 1:3, "c", [5; 6], "E", zeros (0, 3)));
end

function test_updating_operators ()
  statements = {"x += y", "x -= 2", "x .*= y", "x /= 2", "x++", "x--", "z = x; z += 1"};
  like_host (strcat ("after_statement (x, '", statements, "', y)"), struct ("x", 1:3, "y", 4:6));
end
