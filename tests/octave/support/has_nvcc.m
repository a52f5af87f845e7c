function found = has_nvcc ()
  % Whether mexcuda can build CUDA files here.
  example = fullfile (example_folder ("harmonics"), "harmonics_kernel.cu");
  try
    evalc ("mexcuda ('-n', '-ptx', example)");
    found = true;
  catch failure
    assert (any (strfind (failure.message, "nvcc was not found")), failure.message);
    found = false;
  end
end
