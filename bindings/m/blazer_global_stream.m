function stream = blazer_global_stream (replacement)
  % Internal: keeps the global parallel.gpu.RandStream; [] until there is one.
  persistent current
  mlock ();
  if nargin == 1
    current = replacement;
  end
  stream = current;
end
