function assert_residual (residual, scale, what)
  % As LAPACK's tests have it: the 1-norm of RESIDUAL, over SCALE, its longer side and eps, is
  % below 30. SCALE is the norm of what was subtracted.
  ratio = norm (double (residual), 1) / (max ([size(residual), 1]) * eps (class (residual)));
  assert (all (isfinite (residual(:))) && ratio <= 30 * scale, "%s, %s %s: the ratio is %g", ...
          what, class (residual), mat2str (size (residual)), ratio / scale);
end
