% Prices European options on the host and on the best device, with one and the same function.
1;

function [prices, seconds, kernels] = price (inputs, device)
  % The second of two runs is timed: the first compiles the kernel and touches fresh memory.
  for run = 1:2
    clear call put;
    launches = blazer.stats ().launches;
    started = tic ();
    [call, put] = blackscholes (inputs{:});
    wait (device);
    seconds = toc (started);
  end
  kernels = blazer.stats ().launches - launches;
  prices = [gather(call); gather(put)];
end

addpath (fullfile (fileparts (mfilename ("fullpath")), "..", "bench", "workloads"));
device = gpuDevice ();
printf ("Device: %s, %s\n\n", device.Device, device.Name);
printf ("%9s %10s %10s %9s %20s %8s\n", "options", "host ms", "device ms", "speed-up",
        "largest difference", "kernels");

for count = [184000, 2^23]
  on_host = market (count, "double");
  on_device = cellfun (@gpuArray, on_host, "UniformOutput", false);

  [host_prices, host_time] = price (on_host, device);
  [device_prices, device_time, kernels] = price (on_device, device);
  difference = norm (device_prices - host_prices, Inf);

  printf ("%9d %10.1f %10.2f %8.0fx %20.1e %8d\n", count, 1e3 * host_time, 1e3 * device_time,
          host_time / device_time, difference, kernels);
end
printf ("\nDevice times are with the inputs on the device and the kernel compiled.\n");
