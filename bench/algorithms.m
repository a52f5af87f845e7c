% Times scans, sorts and their kin on the current device and in plain Octave, and checks that they
% agree. Times are the least of a few synchronised calls, in ms, with the inputs on the device.
%
%   algorithms.m [ELEMENTS]
1;

function x = assigned (x, subscripts, values)
  x(subscripts) = values;
end

addpath (fileparts (mfilename ("fullpathext")));
count = str2double ([argv(); {"1e7"}]{1});
rand ("state", 1);
inputs = {rand(count, 1), randi(1000, count, 1), randperm(count)'};
on_device = cellfun (@gpuArray, inputs, "UniformOutput", false);
cases = {"cumsum (x)", "cumsum (reshape (x, 1000, []), 2)", "sort (x)", ...
         "sort (reshape (x, 1000, []))", "find (x > 0.5)", "x(x > 0.5)", "assigned (x, order, x)", ...
         "unique (group)", "ismember (group, 1:3:500)", "accumarray (group, x)", ...
         "histc (x, 0:0.01:1)", "median (x)"};

printf ("%s, %g doubles\n\n%-36s %9s %9s %8s\n", gpuDevice ().Name, count, "ms", "Blazer", ...
        "Octave", "ratio");
for text = cases
  f = str2func (["@(x, group, order) " text{1}]);
  [device_time, result] = least_time (f, on_device, 5);
  [host_time, expected] = least_time (f, inputs, 2);
  assert (gather (result), expected, -1e-10);
  printf ("%-36s %9.2f %9.1f %7.1fx\n", text{1}, device_time, host_time, host_time / device_time);
end
