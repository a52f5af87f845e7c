function validateGPU (which_devices)
  % validateGPU ()
  % validateGPU (INDICES)
  % validateGPU ("all")
  %
  % Check that the current device, or those given, can open, hold an array and run a kernel, and
  % print what passed and what failed. No device is selected or cleared.
  if nargin == 0
    fprintf ('The current device\n');
    check_device (@() gpuDevice ());
    return;
  end

  if strcmpi (which_devices, 'all')
    which_devices = 1:gpuDeviceCount ();
  elseif ~isnumeric (which_devices)
    error ('blazer:argument', 'validateGPU: the input must be indices of devices, or ''all''');
  end
  for index = which_devices(:)'
    fprintf ('Device %d\n', index);
    check_device (@() parallel.gpu.GPUDevice.getDevice (index));
  end
end

function check_device (find_device)
  values = single (1:1000);
  step = 'Opens';
  try
    device = find_device ();
    report (step, sprintf ('PASSED  %s, %s', device.Device, device.Name));

    step = 'Holds an array';
    array = blazer.move (values, device.Device);
    assert (isequal (gather (array), values), 'the values came back changed');
    report (step, 'PASSED');

    step = 'Runs a kernel';
    total = gather (sum (2 * array + 1));
    assert (total == sum (2 * values + 1), 'the result is wrong');
    report (step, 'PASSED');
  catch failure
    report (step, ['FAILED  ', failure.message]);
  end
end

function report (step, outcome)
  fprintf ('  %-16s %s\n', step, outcome);
end
