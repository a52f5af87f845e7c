function skipped = is_skipped (skipped, reason)
  % Says so if the calling test is SKIPPED, as in: if is_skipped (! has_nvcc (), "no nvcc").
  if skipped
    printf ("Skipped %s: %s\n", dbstack (1)(1).name, reason);
  end
end
