function [x, y, z] = lorenz_cloud (count = 1e6, steps = 1000)
  % Follows COUNT trajectories of the Lorenz system from close starts. Each stays in registers.
  x = 1 + gpuArray.linspace (0, 0.1, count);
  [x, y, z] = arrayfun (@lorenz_end, x, 1, 1, 0.01, steps);
end
