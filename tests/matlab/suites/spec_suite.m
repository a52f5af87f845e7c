function tests = spec_suite ()
  % Every function of the table against the host, by the specs of tests/octave/functions.
  %
  % BLAZER_TEST_SPECS and BLAZER_TEST_SHARD are as for table_suite. A classdef is slow in Octave,
  % so half of the inputs are used unless a shard is set; 1/1 is all of them.
  tests = localfunctions ();
end

% Forms that no class can be given, in MATLAB or in Octave.
function pattern = beyond_dispatch ()
  in_matlab = {
    '\<(cell2mat|accumarray) \((\{|cat )'              % the gpuArrays are all within a cell
    '\<(NA|createArray|randperm) \([^;]*''gpuArray'''  % these take no class of a user's by name
  };
  pattern = strjoin (in_matlab', "|");
end

function specs = dispatched (specs)
  for k = 1:numel (specs)
    on_device = cellfun (@(form) cellstr (form){1}, specs(k).forms, "UniformOutput", false);
    specs(k).forms = specs(k).forms(cellfun (@isempty, regexp (on_device, beyond_dispatch ())));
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
  class_text = fileread (fullfile (adapter_folder (), "@gpuArray", "gpuArray.m"));
  for name = names
    file = [regexprep(name{1}, '(\w+)\.', '+$1/') ".m"];
    places = fullfile (adapter_folder (), {file, ["@gpuArray/" file]});
    assert (any (isfile (places)) || any (strfind (class_text, ["'gpuArray." name{1} "'"])), ...
            "%s has no file", name{1});
  end
end
