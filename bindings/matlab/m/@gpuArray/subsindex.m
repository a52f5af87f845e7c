function places = subsindex (G)
  % H(G), for a host array H. The places count from 0.
  subscripts = blazer_call ('download', G);
  if islogical (subscripts)
    subscripts = find (subscripts);
  end
  places = double (subscripts) - 1;
end
