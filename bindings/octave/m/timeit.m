function seconds = timeit (varargin)
  % SECONDS = timeit (F)
  % SECONDS = timeit (F, NOUT)
  %
  % The typical time of a call of F (), which is asked for NOUT outputs: one, unless it gives none.
  % Work on gpuArrays may still be pending when F returns; gputimeit counts that too.
  seconds = median_time ("timeit", [], varargin{:});
end
