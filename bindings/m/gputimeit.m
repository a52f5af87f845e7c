function seconds = gputimeit (varargin)
  % SECONDS = gputimeit (F)
  % SECONDS = gputimeit (F, NOUT)
  %
  % The typical time of a call of F (), which is asked for NOUT outputs: one, unless it gives none.
  % Each call's outputs are computed, and the device is waited for.
  device = gpuDevice ();
  wait (device);
  seconds = median_time ('gputimeit', device.Device, varargin{:});
end
