function inputs = sample_inputs ()
  % The pairs of arrays that every function of the table is tried on: each type as a matrix, and
  % each shape in a few types. Values repeat, and "odd" ones include NaN, Inf and both zeros.
  cases = {"double", [4 5], "plain"; "double", [4 5], "odd"; "single", [4 5], "plain";
           "single", [4 5], "odd"; "complex double", [4 5], "plain";
           "complex single", [4 5], "plain"; "complex double", [1 7], "plain";
           "logical", [4 5], "plain"; "logical", [7 1], "plain"; "int32", [1 7], "plain";
           "double", [0 0], "plain"; "double", [0 3], "plain"; "single", [1 0], "plain";
           "double", [1 1], "plain"; "double", [1 7], "plain"; "double", [7 1], "plain";
           "double", [1 11], "odd"; "double", [4 4], "plain"; "double", [3 4 2], "plain";
           "single", [2 1 3 4], "odd"};
  for type = {"int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"}
    cases(end + 1, :) = {type{1}, [4 5], "odd"};
  end

  state = rand ("state");
  restore = onCleanup (@() rand ("state", state));
  for k = rows (cases):-1:1
    rand ("state", k);
    [type, dims, flavour] = cases{k, :};
    inputs(k) = struct ("x", sample (type, dims, flavour), "y", sample (type, dims, flavour), ...
                        "kind", kind_of (type), ...
                        "label", sprintf ("%s %s %s", flavour, type, mat2str (dims)));
  end
end

function kind = kind_of (type)
  if strncmp (type, "complex", 7)
    kind = "complex";
  elseif any (strcmp (type, {"double", "single"}))
    kind = "float";
  else
    kind = merge (strcmp (type, "logical"), "logical", "integer");
  end
end

function x = sample (type, dims, flavour)
  % Quarters add up exactly, in any order.
  x = round (rand (dims) * 28 - 14) / 4;
  switch kind_of (type)
    case "complex"
      x = cast (complex (x, round (rand (dims) * 12 - 6) / 2 + 0.25), type(9:end));
    case "logical"
      x = x > 0;
    case "float"
      x = with_specials (cast (x, type), [NaN, Inf, -Inf, 0, -0, NaN], flavour);
    otherwise
      x = cast (4 * merge (type(1) == "u", abs (x), x), type);
      x = with_specials (x, [intmin(type), intmax(type), 0], flavour);
  end
end

function x = with_specials (x, specials, flavour)
  if strcmp (flavour, "odd")
    x(randperm (numel (x), numel (specials))) = specials;
  end
end
