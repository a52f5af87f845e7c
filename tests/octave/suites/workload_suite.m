function tests = workload_suite ()
  % The benchmark's workloads: their values, their launches and their memory. Each runs as a
  % function, and as a script, whose intermediates stay in variables.
  tests = localfunctions ();
end

function inputs = uploaded (inputs)
  inputs = cellfun (@gpuArray, inputs, "UniformOutput", false);
  wait (gpuDevice ());
end

function text = body_of (name)
  % A workload's statements, without the lines that make them a function.
  text = regexprep (fileread (which (name)), '^(function|end)\>[^\n]*', "", "lineanchors");
end

function test_blackscholes_is_one_launch ()
  for type = {"single", "double"}
    rand ("state", 1);
    host = market (5001, type{1});
    [call, put] = blackscholes (host{:});
    inputs = uploaded (host);
    [S, X, R, V, T] = inputs{:};
    for form = {"[C, P] = blackscholes (S, X, R, V, T);", body_of("blackscholes")}
      for read = {"wait (gpuDevice ());", "[~, ~] = gather (C, P);", "gather (C); gather (P);"}
        before = blazer.stats ().launches;
        eval (form{1});
        eval (read{1});
        assert_same (gather (C), call, 512);
        assert_same (gather (P), put, 512);
        launches = blazer.stats ().launches - before;
        assert (launches == 1, "%d launches through %s for %s", launches, read{1}, form{1});
        clear C P d1 d2
      end
    end
  end
end

function test_sinloop_is_one_launch ()
  host = rand (5001, 1);
  x = uploaded ({host}){1};
  [cost, y] = cost_of (@() gather (sinloop (x)));
  assert_same (y, sinloop (host), 64);
  assert (cost.launches, 1);
end

function test_harmonics_is_one_launch ()
  host = {rand(1, 33, 17, "single"), single(1:16)'};
  inputs = uploaded (host);
  [cost, y] = cost_of (@() gather (harmonics (inputs{:})));
  assert_same (y, harmonics (host{:}), 8);
  assert (cost.launches, 1);
end

function test_heat_is_at_most_one_launch_a_step ()
  host = rand (300, 200, "single");
  for form = {"u = heat (u);", body_of("heat")}
    u = uploaded ({host}){1};
    before = blazer.stats ().launches;
    eval (form{1});
    wait (gpuDevice ());
    assert_same (gather (u), heat (host));
    launches = blazer.stats ().launches - before;
    assert (launches <= 20, "%d launches for %s", launches, form{1});
  end
end

function check_lean (setup, statements, check)
  % In a process of its own, since bytes_peak only grows. An intermediate would take 4 MB or more.
  in_child ({setup, "before = blazer.stats ().launches;", statements, ...
             "wait (gpuDevice ());", "wait (gpuDevice ());", check, "stats = blazer.stats ();", ...
             "assert (stats.launches - before <= 2, '%d launches', stats.launches - before);", ...
             "bytes = max (stats.bytes_peak, stats.bytes_in_use);", ...
             "assert (bytes < 2^21, '%d bytes were held', bytes);"});
end

function test_nbody_stores_no_pairs ()
  setup = ["h = rand (1024, 3, 'single'); [hx, hy, hz] = nbody (h(:, 1), h(:, 2), h(:, 3));", ...
           "x = gpuArray (h(:, 1)); y = gpuArray (h(:, 2)); z = gpuArray (h(:, 3));"];
  for form = {"[ax, ay, az] = nbody (x, y, z);", body_of("nbody")}
    check_lean (setup, form{1}, ...
                "assert ([gather(ax), gather(ay), gather(az)], [hx, hy, hz], 0.05);");
  end
end

function test_montecarlo_stores_no_paths ()
  % Black and Scholes's price, undiscounted; the tolerance is five standard errors.
  setup = ["n = 2^20; cnd = @(x) erfc (-x / sqrt (2)) / 2; d = (log (100 / 105) + 0.03) / 0.2;", ...
           "exact = 100 * exp (0.05) * cnd (d + 0.2) - 105 * cnd (d);"];
  script = ["z = randn (n, 1, 'single', 'gpuArray'); S = 100 * exp (0.03 + 0.2 * z);", ...
            "payoff = max (S - 105, 0); price = mean (payoff);"];
  for generator = {"Threefry", "Philox"}
    for form = {"price = montecarlo (n, true);", script}
      check_lean ([setup "gpurng (0, '" generator{1} "');"], form{1}, ...
                  "assert (double (gather (price)), exact, 0.07);");
    end
  end
end

function test_small_compiles_at_most_four_kernels ()
  for form = {"x = small (x);", body_of("small")}
    in_child ({"h = rand (1000, 1); x = gpuArray (h);", form{1}, ...
               "assert (gather (x), small (h), 1e-12);", ...
               "assert (blazer.stats ().compiles <= 4);"});
  end
end
