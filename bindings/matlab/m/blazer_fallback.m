function blazer_fallback (varargin)
  % blazer_fallback (NAME, ...)
  %
  % Let the named functions take gpuArrays: each then gathers its inputs, runs on the host, warns
  % once, and returns gpuArrays. This adds a method file to Blazer's folder, which lasts until the
  % next build. A function that has a method already is left as it is.
  folder = fullfile (fileparts (mfilename ('fullpath')), '@gpuArray');
  for k = 1:nargin
    if ~isvarname (varargin{k})
      error ('blazer:argument', 'blazer_fallback: input %d is not the name of a function', k);
    end
    name = char (varargin{k});
    if ~isfile (fullfile (folder, [name, '.m'])) && ~any (strcmp (name, methods ('gpuArray')))
      write_method (fullfile (folder, [name, '.m']), name);
    end
  end
  rehash ();
end

function write_method (file, name)
  [stream, problem] = fopen (file, 'w');
  if stream < 0
    error ('blazer:file', 'blazer_fallback: cannot write %s: %s', file, problem);
  end
  fprintf (stream, 'function varargout = %s (varargin)\n', name);
  fprintf (stream, '  [varargout{1:nargout}] = blazer_call (''%s'', varargin{:});\nend\n', name);
  fclose (stream);
end
