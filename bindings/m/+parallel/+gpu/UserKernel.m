classdef UserKernel < handle
  % What parallel.gpu.CUDAKernel and the result of blazer.kernel have in common.
  %
  %   [Y1, ...] = feval (K, X1, ...)         run it, with an argument for each parameter
  %   setConstantMemory (K, NAME, X, ...)    copy the bytes of X to a CUDA __constant__ variable
  %   existsOnGPU (K)                        false once its device has been reset
  %
  % Set ThreadBlockSize, GridSize and SharedMemorySize first. A host argument is converted to the
  % parameter's type; a gpuArray must have it. The outputs are gpuArrays, one for each pointer that
  % is not to const, in order. The arguments themselves never change.

  properties
    ThreadBlockSize = [1, 1, 1];
    GridSize = [1, 1, 1];
    SharedMemorySize = 0;  % dynamic, in bytes
  end

  properties (SetAccess = private)
    MaxThreadsPerBlock
    EntryPoint
    NumRHSArguments
    MaxNumLHSArguments
    ArgumentTypes
  end

  properties (Access = private, Transient)
    Number = 0;  % by which the library knows it
  end

  methods
    function varargout = feval (kernel, varargin)
      if ~isobject (kernel)  % a kernel is only being passed to another function
        [varargout{1:nargout}] = builtin ('feval', kernel, varargin{:});
        return;
      end
      varargout = blazer_call ('__blazer_kernel__', 'run', kernel.Number, nargout, varargin{:});
    end

    function setConstantMemory (kernel, varargin)
      if isempty (varargin) || mod (numel (varargin), 2) ~= 0
        error ('blazer:argument', 'setConstantMemory: give pairs of a name and a value');
      end
      for k = 1:2:numel (varargin)
        blazer_call ('__blazer_kernel__', 'constant', kernel.Number, varargin{k:k + 1});
      end
    end

    function exists = existsOnGPU (kernel)
      exists = blazer_call ('__blazer_kernel__', 'exists', kernel.Number);
    end

    function set.ThreadBlockSize (kernel, value)
      kernel.ThreadBlockSize = kernel.accept ('ThreadBlockSize', value, 3);
    end

    function set.GridSize (kernel, value)
      kernel.GridSize = kernel.accept ('GridSize', value, 3);
    end

    function set.SharedMemorySize (kernel, value)
      kernel.SharedMemorySize = kernel.accept ('SharedMemorySize', value, 1);
    end

    function disp (kernel)
      fprintf ('  %s with properties:\n\n', strrep (class (kernel), 'parallel.gpu.', ''));
      fprintf ('%22s: %s\n', 'EntryPoint', kernel.EntryPoint);
      for name = {'ThreadBlockSize', 'MaxThreadsPerBlock', 'GridSize', 'SharedMemorySize', ...
                  'MaxNumLHSArguments', 'NumRHSArguments'}
        fprintf ('%22s: %s\n', name{1}, mat2str (kernel.(name{1})));
      end
      fprintf ('%22s: {%s}\n', 'ArgumentTypes', strjoin (kernel.ArgumentTypes, ', '));
    end

    function delete (kernel)
      blazer_call ('__blazer_kernel__', 'release', kernel.Number);
    end
  end

  methods (Access = protected)
    function build (kernel, language, inputs)
      request = blazer_kernel_request (language, inputs);
      made = blazer_call ('__blazer_kernel__', 'create', request{:});
      for name = fieldnames (made)'
        kernel.(name{1}) = made.(name{1});
      end
    end

    % Checks a size, passes it to the library, and gives it as a row of COUNT, filled up with ones.
    function row = accept (kernel, name, value, count)
      if isa (value, 'gpuArray')
        value = gather (value);
      end
      if ~(isnumeric (value) && isreal (value) && isvector (value) && ~isempty (value) ...
           && numel (value) <= count && all (isfinite (value) & value == fix (value)))
        forms = {'a whole number', '', 'one, two or three whole numbers'};
        error ('blazer:argument', '%s must be %s', name, forms{count});
      end
      row = ones (1, count);
      row(1:numel (value)) = value;
      if kernel.Number ~= 0  % one that is loaded from a file has sizes, but no kernel
        blazer_call ('__blazer_kernel__', 'size', kernel.Number, name, row);
      end
    end
  end
end
