function otf = plain_otf (psf, dims)
  assert (! isempty (psf));
  otf = fftn (circshift (resize (floating (psf), dims), -floor (size (psf) / 2)));
end
