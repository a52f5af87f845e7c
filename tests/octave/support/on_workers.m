function [output, status] = on_workers (count, code, varargin)
  % Runs CODE, a text or a cell of lines, in COUNT Octaves under mpirun, with Blazer, the tests'
  % helpers and the workloads on their path. Pairs of names and values follow, for the environment.
  % Fails if the job does, unless its STATUS is asked for. A job that hangs always fails.
  folders = cellfun (@(name) fileparts (which (name)), {"gpuDevice", "in_child", "heat"}, ...
                     "UniformOutput", false);
  folders(end + (1:3)) = fullfile (folders{2}, "..", {"workers", "functions", "references"});
  [folder, remover] = scratch_folder ("job.m", [{"crash_dumps_octave_core (false);"}, cellstr(code)]);

  settings = strcat (varargin(1:2:end), "=", varargin(2:2:end));
  words = [{"timeout", "900", "env"}, settings, ...
           {"mpirun", "--allow-run-as-root", "--oversubscribe", "--mca", "pml", "ob1", ...
            "--mca", "btl", "self,vader", "-n", num2str(count), octave_program(), ...
            "-q", "--norc", ...
            "--no-history", "--path", strjoin(folders, pathsep ()), fullfile(folder, "job.m")}];
  command = sprintf ("'%s' ", strrep (words, "'", "'\\''"){:});
  [status, output] = system ([command "2>&1 </dev/null"]);
  timed_out = 124;
  assert (status != timed_out, "%d workers hung:\n%s", count, output);
  assert (status == 0 || nargout > 1, "%d workers ended with status %d:\n%s", count, status, output);
end
