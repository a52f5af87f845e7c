classdef RandStream < handle
  % S = parallel.gpu.RandStream (GENERATOR, "Seed", SEED)
  %
  % A random stream of its own, for gpuArrays. GENERATOR and SEED are as in gpurng. Its properties
  % are Type, Seed, NormalTransform and State, which may be set to an earlier value.
  %
  %   rand (S, ...), randn (S, ...), randi (S, ...)   draw from S
  %   reset (S), reset (S, SEED)                      start again
  %   parallel.gpu.RandStream.getGlobalStream ()      the stream that gpurng controls
  %   parallel.gpu.RandStream.setGlobalStream (S)     make S that stream

  properties (Dependent)
    State
  end

  properties (Dependent, SetAccess = private)
    Type
    Seed
    NormalTransform
  end

  properties (Access = private)
    settings           % as gpurng gives them
    is_global = false; % the device then holds the settings
  end

  methods
    function stream = RandStream (generator, varargin)
      is_named = nargin > 0 && (ischar (generator) || isstring (generator));
      if ~is_named || mod (numel (varargin), 2) ~= 0
        error ('blazer:argument', 'RandStream: give a generator, and then names and values');
      end
      stream.settings = parallel.gpu.RandStream.settings_for (0, generator);
      for k = 1:2:numel (varargin)
        stream.apply_option (varargin{k:k + 1});
      end
    end

    function type = get.Type (stream)
      names = struct ('threefry', 'Threefry4x64_20', 'philox', 'Philox4x32_10', ...
                      'combRecursive', 'mrg32k3a');
      present = stream.read ();
      type = names.(present.Type);
    end

    function seed = get.Seed (stream)
      present = stream.read ();
      seed = present.Seed;
    end

    function name = get.NormalTransform (stream)
      name = 'BoxMuller';
      if strcmp (stream.Type, 'mrg32k3a')
        name = 'Inversion';
      end
    end

    function state = get.State (stream)
      present = stream.read ();
      state = present.State;
    end

    function set.State (stream, state)
      wanted = stream.read ();
      wanted.State = state;
      stream.write (parallel.gpu.RandStream.settings_for (wanted));
    end

    function reset (stream, seed)
      if nargin < 2
        seed = stream.Seed;
      end
      stream.write (parallel.gpu.RandStream.settings_for (seed, stream.Type));
    end

    function values = rand (stream, varargin)
      values = stream.draw ('rand', varargin);
    end

    function values = randn (stream, varargin)
      values = stream.draw ('randn', varargin);
    end

    function values = randi (stream, varargin)
      values = stream.draw ('randi', varargin);
    end

    function values = randperm (stream, varargin)
      values = stream.draw ('randperm', varargin);
    end

    function disp (stream)
      fprintf ('  %s random stream on the device, with seed %d\n', stream.Type, stream.Seed);
    end
  end

  methods (Static)
    function stream = getGlobalStream ()
      stream = blazer_global_stream ();
      if isempty (stream)
        stream = parallel.gpu.RandStream ('Threefry');
        stream.is_global = true;
        blazer_global_stream (stream);
      end
    end

    function previous = setGlobalStream (stream)
      if ~isa (stream, 'parallel.gpu.RandStream')
        error ('blazer:argument', 'setGlobalStream: the input must be a parallel.gpu.RandStream');
      end
      wanted = stream.read ();
      replaced = parallel.gpu.RandStream.getGlobalStream ();
      replaced.settings = gpurng (wanted);
      replaced.is_global = false;
      stream.is_global = true;
      blazer_global_stream (stream);
      if nargout > 0
        previous = replaced;
      end
    end
  end

  methods (Static, Hidden)
    % What gpurng (...) would set. The device's stream is left as it was.
    function wanted = settings_for (varargin)
      before = gpurng (varargin{:});
      wanted = gpurng (before);
    end
  end

  methods (Access = private)
    function apply_option (stream, name, value)
      if strcmpi (name, 'Seed')
        reset (stream, value);
      elseif ~strcmpi (name, 'NormalTransform')
        error ('blazer:argument', 'RandStream: the options are ''Seed'' and ''NormalTransform''');
      elseif ~strcmpi (value, stream.NormalTransform)
        error ('blazer:unsupported', 'RandStream: the NormalTransform of %s must be ''%s''', ...
               stream.Type, stream.NormalTransform);
      end
    end

    function present = read (stream)
      present = stream.settings;
      if stream.is_global
        present = gpurng ();
      end
    end

    function write (stream, wanted)
      stream.settings = wanted;
      if stream.is_global
        gpurng (wanted);
      end
    end

    % The stream takes the place of the device's for one call.
    function values = draw (stream, constructor, args)
      before = gpurng (stream.read ());
      try
        values = blazer_call (constructor, args{:}, 'gpuArray');
      catch failure
        gpurng (before);
        rethrow (failure);
      end
      stream.write (gpurng (before));
    end
  end
end
