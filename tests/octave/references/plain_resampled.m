function y = plain_resampled (x, scale, kernel, radius)
  % The rows and columns of X at a new scale, by a kernel that widens when they shrink.
  squeeze = min (scale, 1);
  y = double (x);
  for turn = 1:2
    n = rows (y);
    margin = ceil (radius / squeeze) + 1;
    centres = ((1:ceil (n * scale))' - 0.5) / scale + 0.5;
    offsets = squeeze * (centres - (1 - margin:n + margin));
    weights = kernel (offsets) .* (abs (offsets) < radius);
    sums = weights ./ sum (weights, 2) * plain_continued (y(:, :), margin, margin, "symmetric");
    y = permute (reshape (sums, [rows(sums), size(y)(2:end)]), [2, 1, 3:ndims(y)]);
  end
  y = cast (y, class (x));
end
