function estimate = plain_lucy (image, psf, steps, damping = 0, weight = 1, readout = 0, fine = 1)
  % Accelerated Richardson-Lucy with the blur as a matrix, and no transform. FINE needs a 2-D PSF.
  spread = @(x) repelem (x, fine, fine);
  estimate = spread (double (image));
  places = reshape (1:numel (estimate), size (estimate));
  blur = sparse (numel (places), numel (places));
  for k = 1:numel (psf)
    [i, j, p] = ind2sub (size (psf), k);
    shift = [i, j, p] - 1 - floor (size (psf, 1:3) / 2);
    blur += sparse (places, circshift (places, shift(1:ndims (places))), double (psf(k)));
  end
  pixels = spread (reshape (1:numel (image), size (image)));
  seen = sparse (pixels, places, 1) * blur;

  column = @(x) vec (double (x) + zeros (size (image)));
  [damping, weight, readout] = deal (column (damping), column (weight), column (readout));
  counts = max (weight .* (column (image) + readout), 0);
  [x, before, changes] = deal (estimate(:), 0, zeros (numel (estimate), 2));
  for step = 1:steps
    share = changes(:, 1)' * changes(:, 2) / (sumsq (changes(:, 2)) + eps);
    start = max (x + min (max (share, 0), 1) * (x - before), 0);
    expected = seen * start / fine ^ 2 + readout;
    ratio = counts ./ expected + eps;
    if any (damping)
      u = min (2 * (counts .* log (ratio) + expected - counts) ./ damping .^ 2, 1);
      ratio = 1 + u .^ 9 .* (10 - 9 * u) .* (ratio - 1);
    end
    before = x;
    x = max (start .* (seen' * ratio) ./ (seen' * weight + sqrt (eps)), 0);
    changes = [x - start, changes(:, 1)];
  end
  estimate = cast (reshape (x, size (estimate)), class (image));
end
