classdef (Sealed) gpuArray
  % G = gpuArray (X)
  %
  % Copy a numeric or logical array to the current device. Operations on G are recorded, and run as
  % fused kernels when a value is needed; gather (G) brings it back. `methods gpuArray` lists the
  % functions that take it, and `help gpuArray/NAME` gives the forms that run on the device.

  properties (Hidden, Transient, SetAccess = private)
    Number     % the gateway reads it, and so it is public
  end

  properties (Transient, Access = private)
    Reference  % a blazer_reference
  end

  methods
    function G = gpuArray (X)
      if nargin == 0
        X = [];
      end
      if isa (X, 'blazer_reference')
        G.Reference = X;
        G.Number = X.Number;
      else
        G = blazer_call ('gpuArray', X);
      end
    end

    function saved = saveobj (G)
      saved = struct ('Data', blazer_call ('download', G));
    end
  end

  methods (Static, Hidden)
    % Where no device opens, the values are loaded as a host array.
    function G = loadobj (saved)
      G = saved;
      if isstruct (saved) && blazer_call ('canUseGPU')
        G = gpuArray (saved.Data);
      elseif isstruct (saved)
        G = saved.Data;
      end
    end
  end

  % The build puts the table's constructors here.
end
