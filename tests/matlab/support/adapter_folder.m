function folder = adapter_folder ()
  % BUILD/matlab
  folder = fileparts (which ("blazer_setup"));
end
