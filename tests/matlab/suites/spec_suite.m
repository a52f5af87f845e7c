function tests = spec_suite ()
  % Every function of the table against the host, by the specs of tests/octave/functions.
  %
  % BLAZER_TEST_SPECS and BLAZER_TEST_SHARD are as for table_suite. A classdef is slow in Octave,
  % so half of the inputs are used unless a shard is set; 1/1 is all of them.
  tests = localfunctions ();
end

function names = static_methods ()
  text = fileread (fullfile (adapter_folder (), "@gpuArray", "gpuArray.m"));
  names = regexp (text, '(?<=''gpuArray\.)\w+', "match");
end

% Forms that no class can be given, in MATLAB or in Octave.
function pattern = beyond_dispatch ()
  within_cell = '\<(cell2mat|accumarray) \((\{|cat )';
  only_static = strjoin (setdiff (static_methods (), takes_class_name ()), "|");
  by_class_name = ['(?<![\w.])(' only_static ') \(.*''gpuArray'''];
  pattern = [within_cell "|" by_class_name];
end

function specs = dispatched (specs)
  left_out = beyond_dispatch ();
  for k = 1:numel (specs)
    on_device = cellfun (@(form) cellstr (form){1}, specs(k).forms, "UniformOutput", false);
    specs(k).forms = specs(k).forms(cellfun (@isempty, regexp (on_device, left_out)));
    % These conversions give host values for scalars; see class_suite.
    if any (regexp (strjoin (on_device(:)'), '\<(double|single|logical) \('))
      shapes = specs(k).shapes;
      specs(k).shapes = @(dims) prod (dims) != 1 && shapes (dims);
    end
  end
  specs = specs(! cellfun (@isempty, {specs.forms}));
end

function test_functions_agree_with_the_host ()
  specs = dispatched (chosen_specs ());
  inputs = share_of (sample_inputs ());
  if isempty (getenv ("BLAZER_TEST_SHARD"))
    inputs = inputs(2:2:end);
  end
  check_specs (sampled_off_cpu (specs, 40), sampled_off_cpu (inputs, 3));
end

function test_every_function_has_a_file ()
  table = [blazer_call("__blazer_functions__"){:}];
  names = {table(! [table.is_syntax] & ! strncmp ({table.name}, "__", 2)).name};
  for name = setdiff (names, static_methods ())
    file = [regexprep(name{1}, '(\w+)\.', '+$1/') ".m"];
    places = fullfile (adapter_folder (), {file, ["@gpuArray/" file]});
    assert (any (isfile (places)), "%s has no file", name{1});
  end
end
