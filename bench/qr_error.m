% The error of QR at 1000x1000, on the current device and on the host.
%
%   qr_error.m
%
% Each difference is worked out in double, and shown as its largest element and its 1-norm.
1;

function text = sizes_of (difference)
  text = sprintf ("%8.1e %8.1e", max (abs (difference(:))), norm (difference, 1));
end

rand ("state", 1);
layout = "%-7s %-7s %19s %19s %19s\n";
disp (gpuDevice ().Name);
printf (layout, "class", "where", "Q R - A", "Q' Q - I", "R - host's R");
for type = {"double", "single"}
  A = rand (1000, type{1});
  [host_Q, host_R] = qr (A);
  [Q, R] = qr (gpuArray (A));
  for [factors, where] = struct ("device", {{gather(Q), gather(R)}}, "host", {{host_Q, host_R}})
    [Q, R] = deal (double (factors{1}), double (factors{2}));
    % A row of R may have either sign.
    printf (layout, type{1}, where, sizes_of (Q * R - double (A)), ...
            sizes_of (Q' * Q - eye (1000)), sizes_of (abs (R) - abs (double (host_R))));
  end
end
