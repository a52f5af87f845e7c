function seconds = median_time (caller, device, f, count)
  % The median time of F (), for timeit and gputimeit. DEVICE, unless it is empty, is
  % waited for after each call.
  if nargin < 3 || ~isa (f, 'function_handle')
    error ('blazer:argument', '%s: the first input must be a function handle', caller);
  elseif nargin < 4
    count = output_count (f);
  elseif ~(isnumeric (count) && isscalar (count) && isreal (count) && any (count == 0:1000))
    error ('blazer:argument', '%s: the number of outputs must be a whole number from 0', caller);
  end

  % The first call compiles. A sample lasts a millisecond or more, and all of them about a second.
  sent = bytes_sent ();
  time_calls (f, count, device, 1);
  rough = max (time_calls (f, count, device, 1), 1e-6);
  calls = ceil (1e-3 / rough);
  samples = zeros (1, min (max (floor (1 / rough), 3), 11));
  % Workers that talk must all make as many calls, whatever their clocks say.
  if bytes_sent () > sent
    calls = 1;
    samples = zeros (1, 7);
  end
  for k = 1:numel (samples)
    samples(k) = time_calls (f, count, device, calls) / calls;
  end
  seconds = median (samples);
end

function bytes = bytes_sent ()
  counts = blazer.stats ();
  bytes = counts.bytes_sent;
end

% An anonymous function or a built-in does not say whether it gives a value, so it is tried.
function count = output_count (f)
  count = 1;
  try
    value = f ();
  catch failure
    gives_none = '[Tt]oo many output|value on the right hand side|invalid number of out';
    if isempty (regexp (failure.message, gives_none, 'once'))
      rethrow (failure);
    end
    count = 0;
  end
end

function seconds = time_calls (f, count, device, calls)
  start = tic ();
  for k = 1:calls
    % Results that were still held could stand in for the next call's.
    outputs = {};
    [outputs{1:count}] = f ();
    if ~isempty (device)
      blazer_call ('evaluate', outputs);
      blazer_call ('__blazer_device__', 'wait', device);
    end
  end
  seconds = toc (start);
end
