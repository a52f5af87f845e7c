classdef griddedInterpolant
  % F = griddedInterpolant (X1, X2, ..., V)
  % F = griddedInterpolant ({X1, X2, ...}, V)
  % F = griddedInterpolant (V)
  % F = griddedInterpolant (..., METHOD, EXTRAPOLATION)
  %
  % Values on a grid, whose points are rising vectors or arrays as from ndgrid. Further dimensions
  % of V hold separate sets of values. METHOD is 'linear' (the default), 'nearest', 'cubic' or
  % 'spline', and in one dimension 'previous', 'next', 'pchip' or 'makima' too. EXTRAPOLATION is
  % one of those, by default METHOD, or 'none'.
  %
  % VQ = F (XQ1, XQ2, ...)    at the places in arrays of one size
  % VQ = F (XQ)               at the rows of a matrix
  % VQ = F ({XQ1, XQ2, ...})  on a grid
  %
  % The device does the work. The result is a gpuArray if the grid, the values or the queries are.

  properties
    GridVectors = {};
    Values = [];
    Method = 'linear';
    ExtrapolationMethod = 'linear';
  end

  methods
    function F = griddedInterpolant (varargin)
      is_name = cellfun (@ischar, varargin);
      names = varargin(is_name);
      data = varargin(~is_name);
      if nargin == 0
        return;
      elseif isempty (data) || numel (names) > 2 || ~issorted (is_name)
        error ('blazer:argument', 'griddedInterpolant: give the grid, values and methods');
      end

      F.Values = data{end};
      F.GridVectors = grid_vectors (data(1:end - 1), data{end});
      if ~isempty (names)
        F.Method = names{1};
        F.ExtrapolationMethod = names{end};
      end
      check_sizes (F.GridVectors, F.Values);
    end

    function F = set.GridVectors (F, vectors)
      if ~iscell (vectors) || ~all (cellfun (@rises, vectors))
        error ('blazer:argument', ...
               'griddedInterpolant: each axis needs 2 or more finite points that rise strictly');
      end
      F.GridVectors = cellfun (@(x) reshape (x, 1, []), vectors(:)', 'UniformOutput', false);
    end

    function F = set.Values (F, values)
      if ~isfloat (values)
        error ('blazer:type', 'griddedInterpolant: the values must be double or single');
      end
      F.Values = values;
    end

    function F = set.Method (F, name)
      F.Method = method_named (name, {});
    end

    function F = set.ExtrapolationMethod (F, name)
      F.ExtrapolationMethod = method_named (name, {'none'});
    end

    function varargout = subsref (F, index)
      if strcmp (index(1).type, '()')
        value = evaluate (F, index(1).subs);
      elseif strcmp (index(1).type, '.')
        value = F.(index(1).subs);
      else
        error ('blazer:index', 'griddedInterpolant: braces cannot index it; call it with ()');
      end
      if numel (index) == 1
        varargout = {value};
      else
        [varargout{1:max (nargout, 1)}] = subsref (value, index(2:end));
      end
    end
  end

  methods (Access = private)
    function result = evaluate (F, given)
      rank = numel (F.GridVectors);
      sets = check_sizes (F.GridVectors, F.Values);
      [queries, dims] = read_queries (given, rank);
      result = __blazer_interpolant__ (F.Values, F.Method, F.ExtrapolationMethod, ...
                                       F.GridVectors{:}, queries{:});
      is_list = numel (dims) == 2 && any (dims == 1) && (rank == 1 || ~iscell (given{1}));
      if is_list && ~isempty (sets)
        dims = prod (dims);
      end
      result = reshape (result, [dims, sets, 1]);
      if ~any (cellfun (@isgpuarray, [{F.Values}, F.GridVectors, queries]))
        result = gather (result);
      end
    end
  end
end

function answer = rises (x)
  answer = isnumeric (x) && isreal (x) && isvector (x) && numel (x) > 1 ...
           && all (isfinite (x)) && all (diff (x) > 0);
end

function name = method_named (name, others)
  known = [{'linear', 'nearest', 'previous', 'next', 'cubic', 'spline', 'pchip', 'makima'}, others];
  name = validatestring (name, known, 'griddedInterpolant');
end

function vectors = grid_vectors (given, values)
  if isempty (given) && isvector (values)
    vectors = {1:numel(values)};
  elseif isempty (given)
    vectors = arrayfun (@(count) 1:count, size (values), 'UniformOutput', false);
  elseif isscalar (given) && iscell (given{1})
    vectors = given{1};
  elseif isscalar (given)
    vectors = given;
  else
    vectors = arrayfun (@(d) line_along (given{d}, d), 1:numel (given), 'UniformOutput', false);
  end
end

function line = line_along (points, dimension)
  index = num2cell (ones (1, max (ndims (points), dimension)));
  index{dimension} = ':';
  line = points(index{:});
  if ~all (reshape (points == line, [], 1))
    error ('blazer:argument', 'griddedInterpolant: the points must be arrays as from ndgrid');
  end
  line = line(:);
end

% Gives the sizes of the dimensions beyond the grid's.
function sets = check_sizes (vectors, values)
  counts = cellfun (@numel, vectors);
  dims = size (values);
  if isscalar (counts) && isvector (values)
    dims = numel (values);
  end
  if isempty (counts) || numel (dims) < numel (counts) || any (dims(1:numel (counts)) ~= counts)
    error ('blazer:size', 'griddedInterpolant: the sizes of the grid and the values do not agree');
  end
  sets = dims(numel (counts) + 1:end);
end

% Scattered queries become columns, and each vector of a grid lies along its own dimension.
function [queries, dims] = read_queries (given, rank)
  if isscalar (given) && iscell (given{1}) && numel (given{1}) == rank
    queries = given{1}(:)';
    dims = cellfun (@numel, queries);
    for d = 1:rank
      queries{d} = reshape (queries{d}, [ones(1, d - 1), dims(d), 1]);
    end
    if rank == 1 && isrow (given{1}{1})
      dims = [1, dims];
    end
  elseif numel (given) == rank && all (cellfun (@isnumeric, given)) && size_equal (given{:})
    queries = cellfun (@(x) x(:), given, 'UniformOutput', false);
    dims = size (given{1});
  elseif isscalar (given) && isnumeric (given{1}) && isequal (size (given{1})(2:end), rank)
    queries = arrayfun (@(d) given{1}(:, d), 1:rank, 'UniformOutput', false);
    dims = rows (given{1});
  else
    error ('blazer:size', ['griddedInterpolant: the queries must be %d arrays of one size, ' ...
                           'a cell of vectors, or a matrix with a column for each axis'], rank);
  end
end
