function counts = mandelbrot (side = 1000, file = "mandelbrot.png")
  % Saves a picture of the Mandelbrot set. A row and a column expand to the whole grid.
  limit = 500;
  x = gpuArray.linspace (-2.1, 0.7, side);
  y = gpuArray.linspace (1.4, -1.4, side)';
  counts = arrayfun (@escape_time, x, y, limit);
  shade = uint8 (255 * log (counts) / log (limit) .* (counts < limit));
  imwrite (gather (shade), hot (256), file);
end
