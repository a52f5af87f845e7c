function tools = mexcuda_tools (job)
  % The programs that a job of mexcuda needs, and what they say of this system.
  tools.mkoctfile = find_program ("mkoctfile", {fullfile(OCTAVE_EXEC_HOME (), "bin"), ...
                                                getenv("PATH")}, ...
                                  "install Octave's development files");
  setting = @(name) strtrim (ask ({tools.mkoctfile, "-p", name}));
  tools.octave_headers = setting ("OCTINCLUDEDIR");
  tools.link_flags = setting ("LDFLAGS");
  tools.library_folders = {};
  if job.for_cpu
    tools.cc = strsplit (setting ("CC"));
    tools.cxx = strsplit (setting ("CXX"));
    return;
  end

  places = {getenv("MW_NVCC_PATH"), "", getenv("PATH"), "/usr/local/cuda/bin"};
  if ! isempty (getenv ("CUDA_HOME"))
    places{2} = fullfile (getenv ("CUDA_HOME"), "bin");
  end
  tools.nvcc = find_program ("nvcc", places, ["install the CUDA toolkit, or set CUDA_HOME. " ...
                                              "parallel.gpu.CUDAKernel needs no nvcc"]);
  tools.library_folders = toolkit_libraries (tools.nvcc);
  tools.architecture = {};
  if ! any (strncmp (job.nvcc_flags, "-arch", 5) | strncmp (job.nvcc_flags, "-gencode", 8) ...
            | strncmp (job.nvcc_flags, "--gpu-arch", 10) | strncmp (job.nvcc_flags, "--gen", 5))
    tools.architecture = current_architecture (tools.nvcc);
  end
end

function program = find_program (name, places, advice)
  program = file_in_path (strjoin (places(! cellfun (@isempty, places)), pathsep ()), name);
  if isempty (program)
    error ("blazer:mexcuda", "mexcuda: %s was not found; %s", name, advice);
  end
end

function output = ask (words)
  [status, output] = system ([shell_command(words) " 2>&1 </dev/null"]);
  if status != 0
    error ("blazer:mexcuda", "mexcuda: %s failed:\n%s", shell_command (words), output);
  end
end

% Toolkits are laid out in several ways, and nvcc knows which its own is.
function folders = toolkit_libraries (nvcc)
  plan = ask ({nvcc, "--dryrun", "-x", "cu", "-c", "/dev/null"});
  line = regexp (plan, 'LIBRARIES=[^\n]*', "match", "once");
  folders = regexp (line, '(?<="-L)[^"]+|(?<=\s-L)\S+', "match");
end

% The newest that nvcc knows and the device runs. With no CUDA device, nvcc's default serves.
function words = current_architecture (nvcc)
  words = {};
  if canUseGPU () && strcmp (gpuDevice ().Backend, "cuda")
    capability = round (10 * str2double (gpuDevice ().ComputeCapability));
    known = str2double (regexp (ask ({nvcc, "--list-gpu-arch"}), '\d+', "match"));
    if any (known <= capability)
      words = {sprintf("-arch=sm_%d", max (known(known <= capability)))};
    end
  end
end
