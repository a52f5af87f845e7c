function job = mexcuda_options (words)
  % What the arguments of mexcuda ask for. Every path in it is absolute.
  job = struct ("product", mexext (), "output", "", "outdir", ".", "first_file", "");
  for name = {"sources", "link_inputs", "includes", "definitions", "library_folders", ...
              "link_flags", "nvcc_flags", "c_flags", "cxx_flags"}
    job.(name{1}) = {};
  end
  for name = {"is_debug", "is_optimised", "is_dynamic", "is_interleaved", "is_verbose", ...
              "is_dry", "is_silent", "for_cpu"}
    job.(name{1}) = false;
  end

  words = words(! cellfun (@isempty, words));
  k = 1;
  while k <= numel (words)
    word = words{k++};
    if any (strcmp (word, {"-output", "-outdir"}))
      if k > numel (words)
        fail ("%s needs a name after it", word);
      end
      job.(word(2:end)) = words{k++};
    elseif is_common_flag (word)
      job = with_common_flag (job, word);
    elseif word(1) == "-"
      job = with_switch (job, word);
    elseif any (word == "=") && isvarname (strtok (word, "=")) && ! isfile (word)
      job = with_variable (job, word);
    else
      job = with_files (job, word);
    end
  end
  check (job);
  job.targets = targets_of (job);
end

function fail (format, varargin)
  error ("blazer:mexcuda", ["mexcuda: " format], varargin{:});
end

function job = with_switch (job, word)
  switch word
    case "-c"
      job.product = "o";
    case "-ptx"
      job.product = "ptx";
    case {"-g", "-G"}
      job.is_debug = true;
    case "-O"
      job.is_optimised = true;
    case "-dynamic"
      job.is_dynamic = true;
    case "-cpu"
      job.for_cpu = true;
    case {"-R2017b", "-R2018a", "-largeArrayDims"}
      job.is_interleaved = strcmp (word, "-R2018a");
    case {"-v", "-n"}
      job.is_verbose = true;
      job.is_dry |= strcmp (word, "-n");
    case "-silent"
      job.is_silent = true;
    otherwise
      fail ("unknown option '%s'; flags for nvcc go in NVCCFLAGS=...", word);
  end
end

function is_common = is_common_flag (word)
  is_common = numel (word) > 2 && word(1) == "-" && any (word(2) == "IDULl") ...
              && ! any (strcmp (word, {"-largeArrayDims", "-lineinfo"}));
end

function job = with_common_flag (job, word)
  value = word(3:end);
  switch word(2)
    case "I"
      job.includes{end + 1} = absolute (unquoted (value));
    case "L"
      job.library_folders{end + 1} = absolute (unquoted (value));
    case "D"
      [name, rest] = strtok (value, "=");
      job.definitions{end + 1} = ["#define " name " " merge(isempty (rest), "1", rest(2:end))];
    case "U"
      job.definitions{end + 1} = ["#undef " value];
    case "l"
      % What these libraries of MATLAB's hold is in the process already.
      if ! any (strcmp (value, {"mwgpu", "gpu", "mex", "mx"}))
        job.link_flags{end + 1} = word;
      end
  end
end

% Flags are always added to the usual ones, so a mention of those, as $CFLAGS, is dropped.
function job = with_variable (job, word)
  [name, rest] = strtok (word, "=");
  switch name
    case {"NVCCFLAGS", "NVCC_FLAGS"}
      list = "nvcc_flags";
    case {"CFLAGS", "COPTIMFLAGS"}
      list = "c_flags";
    case {"CXXFLAGS", "CXXOPTIMFLAGS", "COMPFLAGS"}
      list = "cxx_flags";
    case {"LDFLAGS", "LDOPTIMFLAGS", "LINKLIBS"}
      list = "link_flags";
    otherwise
      fail ("unknown variable %s; use NVCCFLAGS, CFLAGS, CXXFLAGS, LDFLAGS or LINKLIBS", name);
  end

  for flag = regexp (unquoted (rest(2:end)), '([^\s"'']|"[^"]*"|''[^'']*'')+', "match")
    if is_common_flag (flag{1})
      job = with_common_flag (job, flag{1});
    elseif strcmp (list, "link_flags") && isfile (unquoted (flag{1}))
      job.link_inputs{end + 1} = absolute (unquoted (flag{1}));
    elseif ! (flag{1}(1) == "$" && isvarname (flag{1}(2:end)))
      job.(list){end + 1} = flag{1}(! ismember (flag{1}, "\"'"));
    end
  end
end

function job = with_files (job, pattern)
  pattern = tilde_expand (unquoted (pattern));
  files = {pattern};
  if ! isfile (pattern)
    files = glob (pattern)';
  end
  if isempty (files)
    fail ("there is no file '%s'", pattern);
  end

  for file = files
    if endsWith (file{1}, {".cu", ".c", ".cc", ".cpp", ".cxx"})
      job.sources{end + 1} = absolute (file{1});
    elseif endsWith (file{1}, {".o", ".a", ".so"}) || any (strfind (file{1}, ".so."))
      job.link_inputs{end + 1} = absolute (file{1});
    else
      fail ("'%s' is no CUDA, C or C++ source, object or library", file{1});
    end
  end
  if isempty (job.first_file)
    job.first_file = files{1};
  end
end

function check (job)
  is_cuda = endsWith (job.sources, ".cu");
  if isempty (job.first_file) || (isempty (job.sources) && ! strcmp (job.product, mexext ()))
    fail ("there is no file to build");
  elseif job.for_cpu && (any (is_cuda) || job.is_dynamic || ! isempty (job.nvcc_flags))
    fail ("-cpu takes no .cu file, no -dynamic and no NVCCFLAGS");
  elseif strcmp (job.product, "ptx") && ! all (is_cuda)
    fail ("-ptx takes only .cu files");
  elseif ! isempty (job.output) && ! strcmp (job.product, mexext ()) && numel (job.sources) > 1
    fail ("-output names one file, but there is a result for each source");
  end
end

function targets = targets_of (job)
  targets = job.sources;
  if strcmp (job.product, mexext ())
    targets = {job.first_file};
  end
  for k = 1:numel (targets)
    folder = "";
    [~, name] = fileparts (targets{k});
    if ! isempty (job.output)
      [folder, name] = fileparts (tilde_expand (job.output));
    end
    if ! is_absolute_filename (folder)
      folder = fullfile (job.outdir, folder);
    end
    targets{k} = absolute (fullfile (folder, [name "." job.product]));
  end
end

function path = absolute (path)
  path = make_absolute_filename (tilde_expand (path));
end

% Scripts written for MATLAB's mex put quotes inside an argument.
function text = unquoted (text)
  if numel (text) > 1 && any (text(1) == "\"'") && nnz (text == text(1)) == 2 ...
     && text(end) == text(1)
    text = text(2:end - 1);
  end
end
