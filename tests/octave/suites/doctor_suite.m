function tests = doctor_suite ()
  % blazer.doctor.
  tests = localfunctions ();
end

function test_the_doctor_changes_nothing ()
  device = gpuDevice ().Device;
  pending = gpuArray ([1 2]) + 1;
  stream = gpurng ();

  [report, healthy] = blazer.doctor ();
  assert (healthy, true);
  assert (! isempty (regexp (report, ['works +' device], "once")), report);
  assert (gpuDevice ().Device, device);
  assert (gpurng (), stream);
  assert (gather (pending), [2 3]);
end

function test_the_doctor_prints_why_there_is_no_device ()
  code = {"blazer.doctor ();", "[~, healthy] = blazer.doctor ();", "assert (! healthy)"};
  output = in_child (code, "BLAZER_DEVICE", "abacus");
  assert (strncmp (output, "Blazer ", 7), output);
  assert (numel (strfind (output, "unknown device 'abacus'")), 1);
end
