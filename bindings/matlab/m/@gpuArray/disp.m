function disp (G)
  % disp (G) shows the values as the host would; of a distributed array, only the size and type.
  if ~blazer_call ('existsOnGPU', G)
    disp ('Data no longer exists on the GPU.');
  elseif blazer_call ('isdistributed', G)
    sizes = sprintf ('%dx', size (G));
    fprintf ('%s %s gpuArray, distributed\n', sizes(1:end - 1), underlyingType (G));
  else
    disp (blazer_call ('download', G));
  end
end
