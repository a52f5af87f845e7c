function tests = fallback_suite ()
  % Functions that run on the host.
  tests = localfunctions ();
end

function test_a_fallback_warns_once_and_returns_to_the_device ()
  output = in_child ({"x = gpuArray (single (1:3));", "y = airy (0, airy (0, x));", ...
                      "[q, e] = qrdelete (eye (3), diag (x), 1);", ...
                      "assert (isgpuarray (y) && isgpuarray (e));", ...
                      "assert (blazer.stats ().fallbacks, 3);", ...
                      "[~, expected] = qrdelete (eye (3), diag (gather (x)), 1);", ...
                      "assert_same (gather (e), expected);"}, ...
                     "BLAZER_FALLBACK", "warn");
  assert (regexp (output, '\w+(?= has no device version)', "match"), {"airy", "qrdelete"});
  assert_error (@() subspace (gpuArray (1), 1), "subspace.*BLAZER_FALLBACK");
end

function test_text_functions_gather_quietly ()
  G = gpuArray ([1, 2]);
  [cost, text] = cost_of (@() [sprintf("%d,", G), num2str(G(2)), jsonencode(G)]);
  assert ({text, cost.fallbacks}, {"1,2,2[1,2]", 0});
  assert (evalc ("fprintf ('%d', G);"), "12");
  assert (assert_error (@() error ("my:id", "got %d", G(1)), "^got 1$").identifier, "my:id");
end

function test_a_gpuarray_as_a_parameter_leaves_the_work_on_the_host ()
  assert_same (sum (magic (3), gpuArray (2)), [15; 15; 15]);
end

function test_indexing_that_the_device_lacks ()
  setenv ("BLAZER_FALLBACK", "quiet");
  G = gpuArray (1:100);
  assert (gather (G("a")), 97);
  G("b") = 0;
  G("c") = [];
  assert (gather (G(97:end)), [97, 0, 100]);
end

function test_a_sparse_result_returns_in_its_precision ()
  setenv ("BLAZER_FALLBACK", "quiet");
  factor = ichol (single (gpuArray (4 * speye (3))));
  assert ({issparse(factor), underlyingType(factor)}, {true, "single"});
  assert (gather (factor), 2 * speye (3));
  assert_same (gather (lscov (factor, gpuArray (single ([2; 4; 6])))), single ([1; 2; 3]), 4);
end

function test_the_hosts_errors_pass_through ()
  setenv ("BLAZER_FALLBACK", "quiet");
  expected = assert_error (@() subspace (1, [2; 3]), ".");
  actual = assert_error (@() subspace (gpuArray (1), [2; 3]), ".");
  assert (actual.message, expected.message);
  assert_error (@() blazer_call ("no_such_function", gpuArray (1)), "host has no such function");
end

function test_the_user_adds_a_fallback ()
  [folder, remover] = scratch_folder ("own/split_up.m", ...
    {"function [a, b] = split_up (x, s)", "a = x(1) + s.c{1}; b = class (s.c{1});", "end"});
  adapter = fullfile (folder, "matlab");
  copyfile (adapter_folder (), adapter);
  start = sprintf ("rmpath ('%s'); addpath ('%s', '%s/own');", adapter_folder (), adapter, folder);
  in_child ({start, "blazer_fallback ('split_up', 'sin', 'zeros');", ...
             "assert_error (@() blazer_fallback ('../x'), 'not the name of a function');"});
  in_child ({start, "G = gpuArray (1:2);", "[a, b] = split_up (G, struct ('c', {{G}}));", ...
             "assert ({class(a), gather(a), b}, {'gpuArray', [2, 3], 'double'});"}, ...
            "BLAZER_FALLBACK", "quiet");
  kept = "/@gpuArray/sin.m";
  assert (fileread ([adapter kept]), fileread ([adapter_folder() kept]));
  assert (! isfile ([adapter "/@gpuArray/zeros.m"]));
end
