(* The seam in Mathics3: pymathics/blazer.py, which Python must be able to find. *)
If[LoadModule["pymathics.blazer"] === $Failed,
  Message[BlazerArray::failed, "Put " <> $folder <> " on PYTHONPATH, and start Mathics3 again."]]

foreignCall[arguments___] := Pymathics`BlazerForeignCall[arguments]
foreignManage[arguments___] := Pymathics`BlazerForeignManage[arguments]
