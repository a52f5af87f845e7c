function names = takes_class_name ()
  % The functions that MATLAB passes on to a class named by their last argument.
  names = {"zeros", "ones", "eye", "Inf", "inf", "NaN", "nan", "true", "false", "rand", "randn", ...
           "randi"};
end
