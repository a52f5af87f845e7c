function truth = logical (G)
  % TF = logical (G)
  %
  % A scalar gives a host value, which is what `if`, `while`, && and || need of this method.
  truth = blazer_call ('logical', G);
  if isscalar (G)
    truth = gather (truth);
  end
end
