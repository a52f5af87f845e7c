function varargout = __blazer_probe__ (probe, varargin)
  % Internal: the answers that blazer.compat gives to the function named PROBE. A question that is
  % not about MATLAB or its Parallel Computing Toolbox is left to Octave's own function.
  count = numel (varargin);
  product = [];
  if count > 0
    product = find_product (varargin{1});
  end

  if strcmp (probe, "verLessThan") && count == 2 && ! isempty (product)
    varargout = {is_older(product.Version, varargin{2})};
  elseif strcmp (probe, "ver") && count == 1 && ! isempty (product)
    varargout = listed (product, nargout);
  elseif strcmp (probe, "ver") && count == 0 && nargout > 0
    varargout = {[ver()(:)', products()]};
  elseif strcmp (probe, "ver") && count == 0
    ver ();
    varargout = listed (products (), 0);
  elseif strcmp (probe, "license") && asks_for_license (varargin)
    varargout = {1, ""};
  elseif strcmp (probe, "version") && isequal (varargin, {"-release"})
    varargout = {release()};
  elseif strcmp (probe, "isMATLABReleaseOlderThan")
    varargout = {is_release_older(varargin{:})};
  elseif strcmp (probe, "matlabRelease")
    varargout = {struct("Release", ["R" release()], "Stage", "release", "Update", 0)};
  else
    [varargout{1:nargout}] = feval (probe, varargin{:});
  end
end

function name = release ()
  name = "2024a";
end

function list = products ()
  list = struct ("Name", {"MATLAB", "Parallel Computing Toolbox"}, "Version", "24.1", ...
                 "Release", ["(R" release() ")"], "Date", "19-Nov-2023");
end

function product = find_product (name)
  is_matlab = ischar (name) && strcmpi (name, "matlab");
  is_toolbox = ischar (name) && any (strcmpi (name, {"parallel", "distcomp"}));
  product = products ()([is_matlab, is_toolbox]);
end

function results = listed (list, wanted)
  results = {list};
  if wanted == 0
    results = {};
    for product = list
      printf ("%-28s Version %s %s, as Blazer answers for it\n", product.Name, ...
              product.Version, product.Release);
    end
  end
end

function older = is_older (have, wanted)
  if ! ischar (wanted) || isempty (regexp (wanted, '^\d+(\.\d+)*', "once"))
    error ("blazer:argument", "verLessThan: the version must be a text such as '9.10'");
  end
  older = compare_versions (have, regexp (wanted, '^\d+(\.\d+)*', "match", "once"), "<");
end

function asks = asks_for_license (args)
  asks = numel (args) == 2 && iscellstr (args) && any (strcmpi (args{1}, {"test", "checkout"})) ...
         && any (strcmpi (args{2}, {"Distrib_Computing_Toolbox", "MATLAB"}));
end

function older = is_release_older (wanted = "", stage = "release", update = 0)
  if ! ischar (wanted) || isempty (regexpi (wanted, '^R\d{4}[ab]$', "once"))
    error ("blazer:argument", ...
           "isMATLABReleaseOlderThan: the release must be a text such as 'R2020b'");
  end
  halves = @(name) 2 * str2double (name(1:4)) + (lower (name(5)) == "b");
  ahead = halves (wanted(2:end)) - halves (release ());
  older = ahead > 0 || (ahead == 0 && strcmpi (stage, "release") && update > 0);
end
