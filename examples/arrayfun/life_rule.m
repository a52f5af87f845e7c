function alive = life_rule (grid, row, column)
  % One cell's next state in the Game of Life, on a grid whose edges wrap around.
  [height, width] = size (grid);
  up = mod (row - 2, height) + 1;
  down = mod (row, height) + 1;
  left = mod (column - 2, width) + 1;
  right = mod (column, width) + 1;
  neighbours = grid(up, left) + grid(up, column) + grid(up, right) + grid(row, left) ...
               + grid(row, right) + grid(down, left) + grid(down, column) + grid(down, right);
  alive = neighbours == 3 || (neighbours == 2 && grid(row, column));
end
