function [milliseconds, result] = least_time (f, inputs, repeats)
  % The least time of a few synchronised calls of F, and its result.
  device = gpuDevice ();
  milliseconds = Inf;
  for repeat = 1:repeats
    clear result;
    wait (device);
    started = tic ();
    result = f (inputs{:});
    wait (device);
    milliseconds = min (milliseconds, 1e3 * toc (started));
  end
end
