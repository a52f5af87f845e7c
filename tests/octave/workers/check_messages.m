function check_messages ()
  % The worker functions, on any number of workers. Each worker runs this.
  for check = localfunctions ()'
    if strncmp (func2str (check{1}), "check_", 6)
      check{1} (spmdIndex (), spmdSize ());
    end
  end
end

function values = travellers (k)
  values = {k, single([k 2; 3 4]) * 1i, int64(2) ^ 60 + k, k > [1 2 3], zeros(0, 3), 1:k, ...
            sprintf("worker %d", k), "", ones(2, 1, 3, "uint8") * k, {k, "two", []}, ...
            struct("step", k, "name", "x"), ones(300) * k};
end

function check_every_kind_of_value_goes_round_a_ring (me, count)
  [next, previous] = deal (mod (me, count) + 1, mod (me - 2, count) + 1);
  expected = travellers (previous);
  for k = 1:numel (expected)
    sent = travellers (me){k};
    assert (spmdSendReceive (next, previous, sent), expected{k});
    if isnumeric (sent) || islogical (sent)
      received = labSendReceive (next, previous, gpuArray (sent), 7);
      assert (isgpuarray (received));
      assert_same (gather (received), expected{k});
    end
  end
  record = spmdSendReceive (next, previous, struct ("x", gpuArray ([me 0]) + 1));
  assert (gather (record.x), [previous + 1, 1]);
end

function check_the_ends_of_a_line_have_no_neighbour (me, count)
  received = spmdSendReceive ((me + 1)(me < count), (me - 1)(me > 1), me);
  assert (received, merge (me > 1, me - 1, []));
end

function check_messages_are_matched_by_source_and_tag (me, count)
  assert (! spmdProbe ());
  spmdBarrier ();
  % Large enough that MPI would wait for a receiver, though all send first.
  spmdSend (ones (500) * me, 1:count, 2);
  labSend (-me, 1:count, 1);
  spmdSend (100 + me, 1:count);
  for source = count:-1:1
    assert (spmdReceive (source, 0), 100 + source);
    [is_there, from, tag] = labProbe (source);
    assert ([is_there, from, tag], [true, source, 2]);
    [value, from, tag] = labReceive (source);
    assert ({value, from, tag}, {ones(500) * source, source, 2});
  end
  seen = arrayfun (@(k) spmdReceive ("any", 1), 1:count);
  assert (sort (-seen), 1:count);
  labBarrier ();
end

function check_broadcasts (me, count)
  assert ([labindex(), numlabs()], [me, count]);
  for value = travellers (count)
    if me == count
      assert (spmdBroadcast (count, value{1}), value{1});
    else
      assert (spmdBroadcast (count), value{1});
    end
  end
  received = labBroadcast (1, gpuArray ([me 5]));
  assert (isgpuarray (received) && isequal (received, [1 5]));
end

function check_sums (me, count)
  total = count * (count + 1) / 2;
  assert (spmdPlus ([me; 1]), [total; count]);
  assert (gplus (uint8 (100)), uint8 (100 * count));
  assert (spmdPlus (me, count), merge (me == count, total, []));
  assert (spmdPlus (merge (me == 1, 1i, 1)), 1i + count - 1);
  sums = spmdPlus (gpuArray (single ([me 2])));
  assert (isgpuarray (sums));
  assert (gather (sums), single ([total, 2 * count]));
  rounded = spmdCat (spmdPlus (1 / (me + 6)));
  assert (all (rounded == rounded(1)));
end

function check_reductions_keep_the_order (me, count)
  assert (spmdReduce (@horzcat, 1:me), cell2mat (arrayfun (@(k) {1:k}, 1:count)));
  assert (gop (@(a, b) [a b], char ("a" + me - 1)), char ("a" + (0:count - 1)));
  assert (spmdReduce (@max, me, 1), merge (me == 1, count, []));
  assert (gather (spmdReduce (@min, gpuArray ([me, -me]))), [1, -count]);
end

function check_concatenation (me, count)
  assert (spmdCat (me), 1:count);
  assert (gcat (int8 ([me me]), 1), int8 ([1:count; 1:count]'));
  assert (spmdCat (merge (me == count, [1 2], [])), [1 2]);
  assert (spmdCat (me, 3, 1), merge (me == 1, reshape (1:count, 1, 1, []), []));
  assert (spmdCat ({1:me}), arrayfun (@(k) {1:k}, 1:count));
  joined = spmdCat (gpuArray (ones (2, me)));
  assert (isgpuarray (joined) && isequal (size (joined), [2, count * (count + 1) / 2]));
end

function check_bad_arguments (me, count)
  assert_error (@() spmdSend (1, count + 1), "destination must be a worker from 1 to");
  assert_error (@() spmdSend (1, [me 0.5]), "whole");
  assert_error (@() spmdSend (1, me, -1), "tag must be from 0");
  assert_error (@() spmdSend (@sin, me), "cannot send this function_handle");
  assert_error (@() spmdSend ({{1}}, me), "cannot send this cell");
  assert_error (@() spmdSend (struct ("inner", struct ()), me), "cannot send the field inner");
  assert_error (@() spmdSend ("a\0b", me), "send its codes");
  assert_error (@() spmdCat ({1}, 3000), "only 32 dimensions");
  assert_error (@() spmdSend (speye (2), me), "sparse");
  assert_error (@() spmdSend (blazer.distribute (1:9), me), "send its share");
  assert_error (@() spmdReceive (me), "has sent itself no such message");
  assert_error (@() spmdReceive (0), "source must be a worker");
  assert_error (@() spmdBroadcast (1), "the source must give a value");
  assert_error (@() spmdReduce (1, 1), "function handle");
  assert_error (@() spmdPlus ("text"), "numeric");
  assert_error (@() spmdPlus (blazer.distribute (1:9)), "not distributed");
end

function c = failing_on_the_last (a, b)
  assert (b(end) != spmdSize (), "the last is refused");
  c = [a b];
end

function check_all_get_the_error_of_one (me, count)
  if count == 1
    return;
  end
  odd = me == count;
  assert_error (@() spmdPlus (ones (2, 2 + odd)), "worker 1 is at spmdPlus of a 2x2 double.*2x3");
  assert_error (@() spmdPlus (ones (1, merge (odd, "single", "double"))), "disagree.*single");
  assert_error (@() spmdPlus (1, 1 + odd), "disagree");
  assert_error (@() spmdCat (ones (1 + odd, 1)), "mismatch|incompatible");
  assert_error (@() spmdCat (merge (odd, int8 (1), 1)), "disagree.*int8");
  assert_error (@() spmdBroadcast (1 + odd, 1), "disagree.*from worker 2");
  assert_error (merge (odd, @() spmdBarrier (), @() spmdPlus (1)), "disagree.*spmdBarrier");
  assert_error (@() spmdPlus (sqrt (gpuArray ([1, 1 - 2 * odd]))), "(?i)sqrt");
  assert_error (@() spmdReduce (@failing_on_the_last, me), "is refused|function raised an error");
  assert_error (@() blazer.distribute (ones (3, 8 + odd)), "disagree.*3x8 double.*3x9 double");
  assert_error (@() blazer.distribute (gpuArray.ones (9, merge (odd, "int8", "single"))), "int8");
  assert_error (@() sum (sqrt (blazer.distribute ([ones(1, 8), -1]))), "(?i)sqrt");
  d = blazer.distribute (1:12);
  assert_error (@() circshift (d, 1 + odd), "disagree");
  assert (spmdPlus (1), count);
end
