function tests = toolbox_suite ()
  % The functions of MATLAB's toolbox that describe devices, time work and answer probes.
  tests = localfunctions ();
end

function test_every_property_has_its_kind ()
  device = gpuDevice ();
  for name = {"Name", "UUID", "ComputeCapability", "GraphicsDriverVersion", "DriverModel", ...
              "ComputeMode", "CachePolicy"}
    assert (ischar (device.(name{1})), name{1});
  end
  for name = {"SupportsDouble", "GPUOverlapsTransfers", "KernelExecutionTimeout", ...
              "CanMapHostMemory", "DeviceSupported", "DeviceAvailable", "DeviceSelected"}
    assert (islogical (device.(name{1})), name{1});
  end
  for name = {"ToolkitVersion", "DriverVersion", "ClockRateKHz", "SingleDoubleRatio"}
    assert (! (device.(name{1}) <= 0), name{1});
  end
  sizes = [device.MaxThreadBlockSize; device.MaxGridSize];
  assert (size (sizes), [2, 3]);
  assert (all ([sizes(:)', device.SIMDWidth, device.MultiprocessorCount, device.FreeMemory] >= 1));
  assert (device.MaxThreadBlockSize(1) <= device.MaxThreadsPerBlock);
  assert (device.MaxShmemPerBlock > 0, ! strcmp (device.Backend, "cpu"));
  assert (isnan (device.DriverVersion), strcmp (device.Backend, "cpu"));
  if strcmp (device.Backend, "cuda")
    assert (any (regexp (device.UUID, '^GPU-\w{8}(-\w{4}){3}-\w{12}$')));
    assert ([device.SIMDWidth, device.MaxThreadBlockSize], [32, 1024, 1024, 64]);
    assert (device.ToolkitVersion >= 11 && device.ClockRateKHz > 1e5);
  end
end

function test_the_cache_policy_bounds_the_pool ()
  in_child ({"d = gpuDevice (); pooled = @() blazer.stats ().bytes_pooled;", ...
             "use = @(megabytes) numel (gpuArray (ones (megabytes * 2^17, 1)));", ...
             "use (4); assert (pooled (), 0);", "use (1); assert (pooled (), 2^20);", ...
             "d.CachePolicy = 'minimum'; assert (pooled (), 0);", ...
             "use (1); assert (pooled (), 0);", ...
             "d.CachePolicy = 'maximum'; use (4); assert (pooled (), 2^22);", ...
             "try, d.CachePolicy = 'most'; catch failure, end", ...
             "assert (any (strfind (failure.message, 'balanced')));", ...
             "assert (gpuDevice ().CachePolicy, 'maximum');", ...
             "reset (d); assert (d.CachePolicy, 'balanced');"}, "BLAZER_MEMORY_LIMIT", "16777216");
end

function test_static_methods_of_devices ()
  x = gpuArray ([1, 2]);
  device = gpuDevice ();
  count = parallel.gpu.GPUDevice.count ();
  assert (count, gpuDeviceCount ("all"));
  assert (isa (device, "parallel.gpu.GPUDevice") && parallel.gpu.GPUDevice.isAvailable);
  assert (parallel.gpu.GPUDevice.isAvailable (device.Index));
  assert (! parallel.gpu.GPUDevice.isAvailable (count + 1));
  current = parallel.gpu.GPUDevice.current ();
  assert (current.Device, device.Device);
  for index = 1:count
    other = parallel.gpu.GPUDevice.getDevice (index);
    assert ([other.Index, other.DeviceSelected], [index, index == device.Index]);
  end
  assert (existsOnGPU (x));
  in_child ({"x = gpuArray ([1 2]); d = parallel.gpu.GPUDevice.select (gpuDeviceCount ());", ...
             "assert (d.DeviceSelected && ! existsOnGPU (x));", ...
             "assert (evalc ('x'), \"x = Data no longer exists on the GPU.\\n\");"});
end

function test_device_table ()
  table = gpuDeviceTable ();
  device = gpuDevice ();
  assert (fieldnames (table)', {"Index", "Name", "ComputeCapability", "DeviceAvailable", ...
                                "DeviceSelected"});
  assert (table.Index, (1:gpuDeviceCount ())');
  assert (table.Name(table.DeviceSelected), {device.Name});
  assert (gpuDeviceTable ({"MaxGridSize"}).MaxGridSize(device.Index, :), device.MaxGridSize);
  assert_error (@() gpuDeviceTable ("Colour"), "Colour");
end

function test_validation_reports ()
  x = gpuArray ([1, 2]);
  assert (numel (strfind (evalc ("validateGPU ()"), "PASSED")), 3);
  assert (existsOnGPU (x));
  assert (any (regexp (evalc ("validateGPU (99)"), "FAILED.*no device 99")));
  assert (any (regexp (in_child ("validateGPU ()", "BLAZER_DEVICE", "cuda:99"), "FAILED.*cuda")));
end

function test_underlying_types ()
  g = gpuArray (single (1i));
  assert ([isUnderlyingType(g, "single"), isUnderlyingType(g, "float"), ...
           isaUnderlying(g, "float"), isUnderlyingType({}, "cell")], [true, false, true, true]);
  assert (cellfun (@underlyingType, {"a", ["a"; "b"], struct("a", {1, 2}), sparse(1), @sin}, ...
                   "UniformOutput", false), ...
          {"char", "char", "struct", "double", "function_handle"});
  mustBeUnderlyingType (g, "single");
  mustBeUnderlyingType (1, {"single", "double"});
  assert_error (@() mustBeUnderlyingType (g, "double"), "must be double, not single");
  assert_error (@() mustBeUnderlyingType (g, {"int8", "char"}), "single");
  assert_error (@() mustBeUnderlyingType (g, 1), "class name");
end

function varargout = record_outputs (log)
  log("outputs") = nargout;
  log("calls") += 1;
  varargout = cell (1, nargout);
end

function give_nothing (log)
  log("calls") += 1;
end

function test_timing_asks_for_the_right_outputs ()
  for timer = {@timeit, @gputimeit}
    log = containers.Map ({"outputs", "calls"}, {-1, 0});
    assert (timer{1} (@() give_nothing (log)) > 0 && log("calls") >= 3);
    timer{1} (@() record_outputs (log));
    assert (log("outputs"), 1);
    timer{1} (@() record_outputs (log), 3);
    assert (log("outputs"), 3);
    assert_error (@() timer{1} (@() error ("its own")), "its own");
    assert_error (@() timer{1} (1), "function handle");
    assert_error (@() timer{1} (@() 1, -1), "number of outputs");
  end
end

function y = counted_sine (log, x)
  log("calls") += 1;
  y = {sin(x)};
end

function test_gputimeit_runs_lazy_work ()
  x = gpuArray ([1, 2, 3]);
  log = containers.Map ("calls", 0);
  [cost, ~] = cost_of (@() gputimeit (@() counted_sine (log, x), 1));
  assert (cost.launches >= log("calls") && log("calls") >= 3);
end

function test_identifiers ()
  identifier = @(action) assert_error (action, ".").identifier;
  assert (identifier (@() gpuDevice (99)), "parallel:gpu:device:NoCUDADevice");
  assert (identifier (@() zeros (2^40, 2^40, "gpuArray")), "parallel:gpu:array:pmaxsize");
  assert (in_child ({"warning ('off', 'parallel:gpu:device:DeviceDeprecated');", ...
                     "warning ('off', 'blazer:fallback'); perms (gpuArray (1:2));"}, ...
                    "BLAZER_FALLBACK", "warn"), "");
end

function test_compat_answers_probes_until_it_is_undone ()
  probes = ["disp ({verLessThan('Octave', '99'), ver('Octave').Name, version(), " ...
            "license('test', 'octave'), license('test', 'none'), exist('sum'), exist('probe')})"];
  undone = ["disp ({numel(ver()), version('-release'), exist('isMATLABReleaseOlderThan'), " ...
            "license('test', 'Distrib_Computing_Toolbox')})"];
  output = in_child ({"blazer.compat (); clear all; probe = 1;", probes, ...
    "assert (! verLessThan ('matlab', '9.10') && verLessThan ('MATLAB', '24.2'));", ...
    "assert (! verLessThan ('parallel', '7.3') && ! verLessThan ('distcomp', '6.0.1'));", ...
    "assert (! isMATLABReleaseOlderThan ('R2024a') && isMATLABReleaseOlderThan ('R2024b'));", ...
    "assert (ismember ({'Octave', 'Parallel Computing Toolbox'}, {ver().Name}));", ...
    "assert (ver ('parallel').Name, 'Parallel Computing Toolbox');", ...
    "assert (any (strfind (evalc ('ver'), 'Parallel Computing Toolbox')));", ...
    "assert (license ('test', 'Distrib_Computing_Toolbox'), 1);", ...
    "[status, message] = license ('checkout', 'distrib_computing_toolbox');", ...
    "assert ({status, message, version('-release')}, {1, '', '2024a'});", ...
    "assert ([exist('gpuArray'), exist('gpuDeviceCount', 'file')], [2 2]);", ...
    "assert (exist ('gpuArray', 'class') == 8 && ! isempty (which ('gpuArray')));", ...
    "assert_error (@() verLessThan ('images', '1'), 'images'); list = pkg ('list');", ...
    "assert (blazer.compat (false));", undone});
  assert (output, run_octave ({"probe = 1;", probes, undone}, {}, {}));
  assert_error (@() blazer.compat ("on"), "true or false");
end

function test_help_and_which_know_what_blazer_adds ()
  table = [__blazer_functions__(){:}];
  added = {table([table.is_own]).name, "gather", "gpuDevice", "gpuDeviceTable", "gputimeit", ...
           "timeit", "validateGPU", "blazer.compat", "parallel.gpu.rng", ...
           "parallel.gpu.RandStream", "parallel.gpu.GPUDevice", "parallel.gpu.CUDADevice"};
  for name = added
    assert (numel (get_help_text (name{1})) > 20, "no help for %s", name{1});
    assert (! isempty (which (name{1})), "which does not know %s", name{1});
  end
  for row = table(! cellfun (@isempty, {table.help}) & ! [table.is_own] & ! [table.is_syntax])
    assert (numel (strfind (get_help_text (row.name), row.help)) >= 1, "%s", row.name);
  end
  assert (any (regexp (evalc ("help tanh"), 'hyperbolic tangent.*device.*Y = tanh \(X\)')));
  assert (get_help_text ("gpuArray/tanh"), "Y = tanh (X)");
end
