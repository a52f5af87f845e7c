function assert_orthonormal (Q, what)
  assert_residual (Q' * Q - eye (columns (Q)), rows (Q) / max (1, columns (Q)), [what "'s basis"]);
end
