% Moves an image by a fraction of a pixel in four ways, and then measures the shift again.
% The scene is a formula, so the true result is known.
side = 512;
shift = [3.3, -1.6]; % right, and down
across = single (gpuArray (1:side)) - side / 2;
down = across';
scene = @(x, y) exp (-(x .^ 2 + y .^ 2) / 5000) .* cos (x / 3) .* sin (y / 4);
picture = scene (across, down);
truth = scene (across - shift(1), down - shift(2));

report = @(name, moved) printf ("%-8s largest error %.1e\n", name, max (abs (moved - truth)(:)));
for method = {"nearest", "linear", "cubic"}
  report (method{1}, imtranslate (picture, shift, method{1}));
end
report ("Fourier", imtranslate (picture, shift(1), -shift(2))); % this form counts upwards

% Gauss-Newton steps on the squared difference from the truth.
found = [3, -2];
for step = 1:6
  moved = imtranslate (picture, found, "cubic");
  slopes = {imfilter(moved, [-1, 0, 1] / 2), imfilter(moved, [-1; 0; 1] / 2)};
  correction = @(slope) gather (sum (slope .* (moved - truth), "all") / sumsq (slope(:)));
  found += double (cellfun (correction, slopes));
end
printf ("the shift was [%.3f, %.3f], and is measured as [%.3f, %.3f]\n", shift, found);
