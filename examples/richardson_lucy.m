% Blurs a test chart, deblurs it on the device, and saves the two side by side in the current
% folder, as richardson_lucy.png.
side = 384;

% A star of spokes, inside rings that are 12 pixels apart.
t = gpuArray (single (1:side) - (side + 1) / 2);
radius = hypot (t, t');
spokes = sin (28 * atan2 (t, t')) > 0 & radius < 0.3 * side;
rings = sin (2 * pi * radius / 12) > 0 & abs (radius - 0.4 * side) < 0.07 * side;
truth = 0.1 + 0.7 * single (spokes | rings);

% A lens that is out of focus spreads each point over a disc.
psf = single (hypot (-6:6, (-6:6)') <= 6);
psf /= sum (psf(:));
H = psf2otf (gpuArray (psf), [side, side]);
gpurng (0);
blurred = real (ifft2 (fft2 (truth) .* H));
blurred += 0.002 * sqrt (blurred) .* randn (side, "single", "gpuArray");

% The plain iteration. deconvlucy (blurred, psf, 40) gets as far in fewer steps.
estimate = blurred;
for step = 1:300
  expected = real (ifft2 (fft2 (estimate) .* H));
  estimate = estimate .* real (ifft2 (fft2 (blurred ./ expected) .* conj (H)));
end

rms_error = @(image) gather (sqrt (mean ((image(:) - truth(:)) .^ 2)));
imwrite (gather (uint8 (255 * [blurred, estimate])), "richardson_lucy.png");
printf ("The error fell from %.3f to %.3f. See richardson_lucy.png.\n", ...
        rms_error (blurred), rms_error (estimate));
