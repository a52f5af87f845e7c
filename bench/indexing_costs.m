% Times loops that index one part of an array on each turn, on the current device.
%
% Assignments are timed with few and with many columns, which should cost the same. Times are the
% least of six runs, in microseconds a turn.
1;

function A = assign_column (A, v, turns)
  for k = 1:turns
    A(:, k) = v;
  end
end

function A = advance_column (A, v, turns)
  for k = 2:turns + 1
    A(:, k) = 0.5 * A(:, k - 1) + v;
  end
end

function A = assign_element (A, v, turns)
  for k = 1:turns
    A(k) = k;
  end
end

function A = assign_in_field (A, v, turns)
  s.A = A;
  clear A;
  for k = 1:turns
    s.A(k) = k;
  end
  A = s.A;
end

function A = assign_through_list (A, v, turns)
  list = gpuArray ([9 2 4]);
  for k = 1:turns
    A(list) = k;
  end
end

function A = branch_on_element (A, v, turns)
  count = 0;
  for k = 1:turns
    if A(k) > 0.5
      count += 1;
    end
  end
end

function microseconds = time_of_turn (loop, columns)
  % The first turn copies the caller's array, so a short loop's time is taken from a long one's.
  device = gpuDevice ();
  A = gpuArray (rand (100, columns));
  v = gpuArray (rand (100, 1));
  turns = [100, 4100];
  seconds = Inf (size (turns));
  for repeat = 1:6
    for i = 1:2
      wait (device);
      started = tic ();
      result = loop (A, v, turns(i));
      wait (device);
      seconds(i) = min (seconds(i), toc (started));
      clear result;
    end
  end
  microseconds = 1e6 * diff (seconds) / diff (turns);
end

loops = {"A(:,k) = v", @assign_column; "A(:,k) = f (A(:,k-1))", @advance_column;
         "A(k) = s", @assign_element; "s.A(k) = v", @assign_in_field;
         "A(list) = s", @assign_through_list; "if A(k) > 0.5", @branch_on_element};
printf ("%s\n\n%-24s %14s %16s %7s\n", gpuDevice ().Name, "us a turn", "5,000 columns", ...
        "100,000 columns", "ratio");
for loop = loops'
  [few, many] = deal (time_of_turn (loop{2}, 5e3), time_of_turn (loop{2}, 1e5));
  printf ("%-24s %14.1f %16.1f %7.2f\n", loop{1}, few, many, many / few);
end
