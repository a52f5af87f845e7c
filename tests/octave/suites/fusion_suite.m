function tests = fusion_suite ()
  % Fusion changes no value, in random expressions.
  tests = localfunctions ();
end

function text = random_expression (depth, forms)
  leaves = {"A", "B", "B'", "r", "c", "A(end:-1:1, :)", "A(:, 2)", "(A * 0.3)"};
  if depth == 0
    text = leaves{randi(numel (leaves))};
    return;
  end
  text = forms{randi(numel (forms))};
  text = strrep (text, "#", random_expression (depth - 1, forms));
  text = strrep (text, "$", random_expression (randi (depth) - 1, forms));
end

function check_random_expressions (forms, ulps)
  for seed = sampled (1:40, 3)
    rand ("state", seed);
    type = {"double", "single"}{mod(seed, 2) + 1};
    host = cellfun (@(shape) rand (shape, type) - 0.5, {9, 9, [1, 9], [9, 1]}, "UniformOutput", ...
                    false);
    inputs = cellfun (@gpuArray, host, "UniformOutput", false);
    f = str2func (["@(A, B, r, c) " random_expression(4, forms)]);
    fused = gather (f (inputs{:}));

    was_fusing = blazer.fuse (false);
    unwind_protect
      assert_same (gather (f (inputs{:})), fused);
      assert_same (fused, f (host{:}), ulps);
    unwind_protect_cleanup
      blazer.fuse (was_fusing);
    end_unwind_protect
  end
end

function test_exact_expressions_have_the_bits_of_the_host ()
  check_random_expressions ({"(# + $)", "(# - $)", "(# .* $)", "(# ./ (abs ($) + 1))", ...
                             "sqrt(abs (#))", "((# > 0.1) .* $)", "(floor (8 * #) + 9)", ...
                             "(#).'"}, 0);
end

function test_transcendental_expressions ()
  check_random_expressions ({"(# + $)", "(# .* $)", "sin(#)", "tanh(#)", "exp(-abs (#))", ...
                             "log(1 + abs (#))", "erfc(#)", "max(#, $)", "hypot(#, $)"}, 256);
end

function test_the_environment_turns_fusion_off ()
  code = {"x = gpuArray (1:9) / 7; y = sin (x) .* x + 1;", ...
          "printf ('%d\\n', blazer.stats ().launches);", ...
          "disp (num2hex (gather (y)));"};
  [fused_launches, fused] = strtok (in_child (code));
  [launches, unfused] = strtok (in_child (code, "BLAZER_FUSE", "0"));
  assert (unfused, fused);
  assert (str2double (fused_launches), 0);
  assert (str2double (launches) >= 4);
end
