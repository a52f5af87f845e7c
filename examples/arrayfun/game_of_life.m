function grid = game_of_life (grid = rand (1000) < 0.3, generations = 100)
  % The Game of Life. Each generation's function captures the grid, and looks its neighbours up.
  grid = gpuArray (grid);
  r = gpuArray.colon (1, rows (grid))';
  c = gpuArray.colon (1, columns (grid));
  for generation = 1:generations
    grid = arrayfun (@(row, column) life_rule (grid, row, column), r, c);
  end
end
