function items = share_of (items)
  % With BLAZER_TEST_SHARD=K/N, the K-th of N shares of ITEMS; otherwise all.
  shard = sscanf (getenv ("BLAZER_TEST_SHARD"), "%d/%d");
  if ! isempty (shard)
    items = items(shard(1):shard(2):end);
  end
end
