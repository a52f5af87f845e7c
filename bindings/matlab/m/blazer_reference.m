classdef (Sealed) blazer_reference < handle
  % Internal: keeps an array of the library's alive. The copies of a gpuArray share one.

  properties (Transient, SetAccess = private)
    Number
  end

  methods
    function reference = blazer_reference (number)
      reference.Number = number;
    end

    function delete (reference)
      blazer_call ('release', reference.Number);
    end
  end
end
