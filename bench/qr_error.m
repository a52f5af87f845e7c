% The error of QR at 1000x1000, on the current device and on the host.
%
%   qr_error.m
%
% Every figure is the largest element of a difference, which is worked out in double.
1;

function size = largest (difference)
  size = max (abs (difference(:)));
end

rand ("state", 1);
printf ("%s\n%-7s %-7s %10s %10s %14s\n", gpuDevice ().Name, "class", "where", "Q R - A", ...
        "Q' Q - I", "R - host's R");
for type = {"double", "single"}
  A = rand (1000, type{1});
  [host_Q, host_R] = qr (A);
  [Q, R] = qr (gpuArray (A));
  for [factors, where] = struct ("device", {{gather(Q), gather(R)}}, "host", {{host_Q, host_R}})
    [Q, R] = deal (double (factors{1}), double (factors{2}));
    % A row of R may have either sign.
    printf ("%-7s %-7s %10.1e %10.1e %14.1e\n", type{1}, where, largest (Q * R - double (A)), ...
            largest (Q' * Q - eye (1000)), largest (abs (R) - abs (double (host_R))));
  end
end
printf ("cond (A) = %.1e\n", cond (double (A)));
