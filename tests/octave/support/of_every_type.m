function record = of_every_type ()
  % A struct with a full host array of each type, a scalar and an empty array.
  values = reshape (1:12, 2, 3, 2);
  for name = {"double", "single", "int8", "int16", "int32", "int64", "uint8", "uint16", ...
              "uint32", "uint64"}
    record.(["of_" name{1}]) = cast (values, name{1});
  end
  record.truths = values > 4;
  record.complex = [1i, 2.5];
  record.complex_single = single ([1i; 2.5]);
  record.scalar = 0.25;
  record.empty = zeros (0, 3);
end
