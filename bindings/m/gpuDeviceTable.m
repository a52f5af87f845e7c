function table = gpuDeviceTable (names)
  % T = gpuDeviceTable ()
  % T = gpuDeviceTable (NAMES)
  %
  % Properties of every device: Index, Name, ComputeCapability, DeviceAvailable and DeviceSelected,
  % or those named. Octave has no table class, so there T is a struct of columns, with a row for
  % each device. A column of texts is a cell.
  if nargin == 0
    names = {'Index', 'Name', 'ComputeCapability', 'DeviceAvailable', 'DeviceSelected'};
  elseif ~ischar (names) && ~iscellstr (names) && ~isstring (names)
    error ('blazer:argument', 'gpuDeviceTable: the input must be a name, or a cell of names');
  end

  [~, available] = gpuDeviceCount ('available');
  devices = cell (gpuDeviceCount (), 1);
  for index = available
    devices{index} = parallel.gpu.GPUDevice.getDevice (index);
  end
  table = struct ();
  for name = reshape (cellstr (names), 1, [])
    if ~any (strcmp (name{1}, properties ('parallel.gpu.CUDADevice')))
      error ('blazer:argument', 'gpuDeviceTable: a device has no property ''%s''', name{1});
    end
    table.(name{1}) = column_of (devices, available, name{1});
  end
  if ~exist ('OCTAVE_VERSION', 'builtin')
    table = struct2table (table);
  end
end

% A device that does not open has only its index; the rest is empty, false or NaN.
function column = column_of (devices, available, name)
  if strcmp (name, 'Index')
    column = (1:numel (devices))';
    return;
  end

  known = cellfun (@(device) device.(name), devices(available), 'UniformOutput', false);
  if iscellstr (known)
    column = repmat ({''}, size (devices));
    column(available) = known;
    return;
  end
  column = NaN (numel (devices), numel (known{1}));
  if islogical (known{1})
    column = false (size (column));
  end
  column(available, :) = vertcat (known{:});
end
