function disp (G)
  % disp (G) shows the values as the host would.
  if blazer_call ('existsOnGPU', G)
    disp (blazer_call ('download', G));
  else
    disp ('Data no longer exists on the GPU.');
  end
end
