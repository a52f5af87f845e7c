function types = float_types ()
  types = {"double", "single", "complex double", "complex single"};
end
