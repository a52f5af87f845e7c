% Times sparse operations on the current device and in plain Octave, and checks that they agree. A
% is the five-point Laplacian of a square grid, and L its incomplete Cholesky factor. Times are the
% least of a few synchronised calls, in ms, with the inputs on the device. Solvers do 20 iterations.
%
%   sparse_operations.m [SIDE]
1;

function x = solved (solver, varargin)
  % With a flag, no solver reports that it has stopped early.
  [x, ~] = solver (varargin{:});
end

addpath (fileparts (mfilename ("fullpathext")));
side = str2double ([argv(); {"1000"}]{1});
T = spdiags (ones (side, 1) * [-1, 2, -1], -1:1, side, side);
A = kron (speye (side), T) + kron (T, speye (side));
[i, j, v] = find (A);
inputs = {A, ichol(A), ichol(A)', cos((1:side^2)'), i, j, v};
on_device = cellfun (@gpuArray, inputs, "UniformOutput", false);
cases = {"sparse (i, j, v)", "A * x", "A' * x", "A + L", "A * A", "L \\ x", ...
         "solved (@pcg, A, x, 1e-12, 20)", "solved (@pcg, A, x, 1e-12, 20, L, U)", ...
         "solved (@bicgstab, A, x, 1e-12, 20)", "solved (@gmres, A, x, 10, 1e-12, 2)"};

printf ("%s, %d unknowns\n\n%-38s %9s %9s %8s\n", gpuDevice ().Name, side^2, "ms", "Blazer", ...
        "Octave", "ratio");
for text = cases
  f = str2func (["@(A, L, U, x, i, j, v) " text{1}]);
  [device_time, result] = least_time (f, on_device, 3);
  [host_time, expected] = least_time (f, inputs, 1 + ! strncmp (text{1}, "solved", 6));
  assert (norm (gather (result) - expected, 1) <= 1e-6 * norm (expected, 1));
  printf ("%-38s %9.2f %9.1f %7.1fx\n", text{1}, device_time, host_time, host_time / device_time);
end
