function e = lucy (img, H)
  e = img;
  for step = 1:10
    blur = real (ifft2 (fft2 (e) .* H));
    e = e .* real (ifft2 (fft2 (img ./ blur) .* conj (H)));
  end
end
