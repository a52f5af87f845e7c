function specs = shape_specs ()
  specs = [
    spec("transpose", {"transpose (x)", "x.'"})
    spec("ctranspose", {"ctranspose (x)", "x'"})
  ];
end
