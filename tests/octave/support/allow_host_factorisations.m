function allow_host_factorisations ()
  % On OpenCL they are fallbacks, which a test must otherwise not cause.
  if strcmp (gpuDevice ().Backend, "opencl")
    setenv ("BLAZER_FALLBACK", "quiet");
  end
end
