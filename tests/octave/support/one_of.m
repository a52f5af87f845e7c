function item = one_of (items)
  item = items{randi (numel (items))};
end
