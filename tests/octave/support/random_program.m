function lines = random_program (seed)
  % A function [a, b, c] = NAME (x, y) of branches, loops and exact arithmetic that always ends.
  rand ("state", seed);
  lines = [{"function [a, b, c] = NAME (x, y)", "a = x; b = y; c = 1;"}, block(3, 0), ...
           {"end", "function [p, q] = helper (u, v)", "p = u; q = 0;", ...
            "while p > v && q < 4, p -= 1.5; q++; if p == 1, return; end, end", "q = -q;", "end"}];
end

function item = any_of (varargin)
  item = varargin{randi(nargin)};
end

function text = number (depth)
  if depth == 0
    text = any_of ("a", "b", "c", "x", "y", "x", "y", "2", "0.5", "3", "-1");
    return;
  end
  form = any_of ("(# + $)", "(# - $)", "mod (# * $, 11)", "(# / 4)", "floor (#)", "abs (#)", ...
                 "min (#, $)", "max (#, $)", "sqrt (abs (#))", "helper (#, $)", "(# > $) * 2", ...
                 "[#, 7, $](mod (round (x), 3) + 1)", "double (int8 (#) * 20)");
  text = strrep (strrep (form, "#", number (depth - 1)), "$", number (randi (depth) - 1));
  if form(1) == "["
    text = strrep (text, " (", "(");
  end
end

function text = condition (depth)
  text = [number(1) any_of(" < ", " >= ", " == ", " ~= ", " > ") number(randi (2) - 1)];
  if depth > 0 && rand () < 0.4
    text = [any_of("", "~") "(" text ")" any_of(" && ", " || ") condition(depth - 1)];
  end
end

function lines = block (depth, loops)
  lines = {};
  for k = 1:randi (3)
    lines = [lines, statement(depth, loops)];
  end
end

function lines = loop (depth, loops)
  counter = sprintf ("k%d", loops);
  body = [{sprintf("%s += %s;", any_of ("a", "b", "c"), counter)}, block(depth - 1, loops + 1)];
  if rand () < 0.6
    values = any_of ("1:2", "1:20", "1:mod (x, 5)", "y:-1:1", "[2, x]");
    lines = [{["for " counter " = " values]}, body, {"end"}];
  elseif rand () < 0.5
    lines = [{[counter " = 0;"], ["while " counter " < 6 && (" condition(1) ")"], ...
              [counter "++;"]}, body, {"end"}];
  else
    lines = [{[counter " = 0;"], "do", [counter "++;"]}, body, ...
             {["until " counter " > 3 || " condition(0)]}];
  end
end

function lines = statement (depth, loops)
  kind = randi (merge (depth > 0, 10, 4));
  if kind <= 2
    lines = {[any_of("a", "b", "c") any_of(" = ", " += ", " -= ") number(2) ";"]};
  elseif kind == 3
    lines = {any_of("[a, b] = deal (b, a);", ["[c, a] = helper (b, " number(1) ");"])};
  elseif kind == 4
    jump = merge (loops > 0, any_of ("break;", "continue;", "break;", "return;"), "return;");
    lines = {["if " condition(1) ", c += 1; " jump " end"]};
  elseif kind <= 6
    lines = [{["if " condition(2)]}, block(depth - 1, loops), ...
             any_of({}, [{["elseif " condition(1)]}, block(0, loops)]), ...
             any_of({}, [{"else"}, block(depth - 1, loops)]), {"end"}];
  elseif kind == 7
    lines = [{["switch mod (floor (" number(1) "), 4)"], "case 0"}, block(depth - 1, loops), ...
             {"case {1, 3}"}, block(0, loops), ...
             any_of({}, [{"otherwise"}, block(0, loops)]), {"end"}];
  else
    lines = loop (depth, loops);
  end
end
