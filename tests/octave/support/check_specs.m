function check_specs (specs, inputs)
  % Each form of each spec must give the host's result for each of INPUTS that it applies to.
  % Many results are gathered together, so that they are outputs of one kernel.
  forms = compile_forms (specs);
  compared = zeros (size (forms));
  report = {};
  for input = inputs
    applies = arrayfun (@(s) any (strcmp (input.kind, s.types)) && s.shapes (size (input.x)), specs);
    chosen = find (applies([forms.spec]));
    for first = 1:48:numel (chosen)
      batch = chosen(first:min (end, first + 47));
      [ran, problems] = check_batch (forms(batch), specs, input);
      compared(batch) += ran;
      report = [report, problems];
    end
  end

  if numel (inputs) == numel (sample_inputs ())
    report = [report, strcat({forms(compared == 0).text}, ": the host took none of the inputs")];
  end
  assert (isempty (report), "%d forms differ:\n%s", numel (report), ...
          sprintf ("  %s\n", report{1:min (end, 40)}));
end

function forms = compile_forms (specs)
  forms = struct ("spec", {}, "text", {}, "on_device", {}, "on_host", {});
  for k = 1:numel (specs)
    for form = specs(k).forms(:)'
      texts = cellstr (form{1});
      forms(end + 1) = struct ("spec", k, "text", texts{1}, ...
                               "on_device", str2func (["@(x, y) " texts{1}]), ...
                               "on_host", str2func (["@(x, y) " texts{end}]));
    end
  end
end

function [ran, problems] = check_batch (forms, specs, input)
  [actual, expected, messages] = deal (cell (size (forms)));
  ran = false (size (forms));
  prepared = "";
  for k = 1:numel (forms)
    current = specs(forms(k).spec);
    if ! strcmp (func2str (current.prepare), prepared)
      prepared = func2str (current.prepare);
      on_host = {current.prepare(input.x), current.prepare(input.y)};
      on_device = {gpuArray(on_host{1}), gpuArray(on_host{2})};
    end
    try
      expected{k} = quietly (forms(k).on_host, on_host);
      ran(k) = true;
      actual{k} = forms(k).on_device (on_device{:});
      assert (isgpuarray (actual{k}) == strcmp (current.result, "device"), ...
              "the result is not on the %s", current.result);
    catch failure
      messages{k} = merge (ran(k), failure.message, "");
    end
  end

  actual = gather_what_can_be (actual);
  for k = find (ran & cellfun (@isempty, messages))
    try
      compare (gather (actual{k}), expected{k}, specs(forms(k).spec).ulps);
    catch failure
      messages{k} = failure.message;
    end
  end
  problems = arrayfun (@(k) sprintf ("%s on %s: %s", forms(k).text, input.label, messages{k}), ...
                       find (! cellfun (@isempty, messages)), "UniformOutput", false);
end

function value = quietly (f, args)
  % warning ("off", "all", "local") would leave every warning on afterwards.
  evalc ("value = f (args{:});");
end

function values = gather_what_can_be (values)
  % After an error each is gathered by itself, and the one at fault is named.
  try
    [values{:}] = gather (values{:});
  end
end

function compare (actual, expected, ulps)
  if isnumeric (expected) || islogical (expected)
    assert_same (actual, full (expected), ulps);
  else
    assert (actual, expected);
  end
end
