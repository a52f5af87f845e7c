function count = numArgumentsFromSubscript (~, ~, ~)
  % Without this, G.name and G{1} would ask for numel (G) values before they are refused.
  count = 1;
end
