(* Parts and shapes. *)

(* A position from either end, as one from the start. *)
position[k_, size_] := If[1 <= Abs[k] <= size,
  Mod[k, size + 1],
  fail["Part " <> ToString[k] <> " of " <> ToString[size] <> " does not exist."]]

spanEnd[All, _, otherwise_] := otherwise
spanEnd[k_Integer, size_, _] := If[k < 0, k + size + 1, k]
spanEnd[k_, _, _] := fail[ToString[k] <> " cannot end a span."]

(* Each gives {dimensions, words}: what the subscript leaves of its level, and the six words of its
   blz_subscript, which are its kind, start, step, count, list and array. *)
subscript[All, size_, _] := {{size}, {0, 0, 0, 0, 0, 0}}
subscript[k_Integer, size_, _] := {{}, {1, position[k, size], 1, 1, 0, 0}}
subscript[Span[first_, last_], size_, device_] := subscript[Span[first, last, 1], size, device]
subscript[Span[first_, last_, step_Integer], size_, _] /; step != 0 :=
  Block[{start, end, count},
    start = spanEnd[first, size, If[step > 0, 1, size]];
    end = spanEnd[last, size, If[step > 0, size, 1]];
    count = Max[0, Floor[(end - start)/step] + 1];
    If[Max[Abs[{start, step, count}]] >= 2^62, fail["The span is too large."]];
    {{count}, {1, start, step, count, 0, 0}}]
subscript[list : {___Integer}, size_, device_] :=
  {{Length[list]}, {3, 0, 0, 0, 0, upload[device, N[position[#, size] & /@ list], {Length[list]}]}}
subscript[other_, _, _] := fail[ToString[other] <> " is no subscript of a BlazerArray."]

part[x_, {}] := x
part[x_, given_] :=
  Block[{rank = Length[dimsOf[x]], device = deviceOf[handleOf[x]], subscripts, dims},
    If[Length[given] > rank, fail["The array has only " <> ToString[rank] <> " levels."]];
    subscripts = Table[
      subscript[If[level <= Length[given], given[[level]], All], dimsOf[x][[level]], device],
      {level, rank}];
    dims = Join @@ (First /@ subscripts);
    arrayOf[
      reshape[made["blz_index", pointer[handleOf[x]], int[1], int[rank],
        {"In", "Integer64", Join @@ Reverse[Last /@ subscripts]}], dims],
      dims]]

(* Level k becomes level order[[k]]. *)
transposed[x_, given_] :=
  Block[{rank = Length[dimsOf[x]], sources},
    If[Length[given] > rank || Sort[given] =!= Range[Length[given]],
      fail[ToString[given] <> " is no permutation of the array's levels."]];
    If[rank < 2, Return[x]];
    sources = Table[If[k <= Length[given], Position[given, k][[1, 1]], k], {k, rank}];
    arrayOf[
      made["blz_permute", pointer[handleOf[x]], int[rank], {"In", "CInt", Reverse[rank - sources]}],
      dimsOf[x][[sources]]]]

reshaped[x_, dims_] := arrayOf[reshape[handleOf[x], dims], dims]

(* Mathics3 would take the usual form for an assignment to a part. *)
UpValues[BlazerArray] = Append[UpValues[BlazerArray],
  HoldPattern[Part[x : BlazerArray[_stored], subscripts___]] :> guarded[part[x, {subscripts}]]];
BlazerArray /: Transpose[x : BlazerArray[_stored]] :=
  guarded[If[Length[dimsOf[x]] < 2, x, transposed[x, {2, 1}]]]
BlazerArray /: Transpose[x : BlazerArray[_stored], order_List] := guarded[transposed[x, order]]
BlazerArray /: System`ArrayReshape[x : BlazerArray[_stored], dims : {___Integer}] :=
  guarded[If[Max[Abs[dims]] < 2^62, reshaped[x, dims], fail["The dimensions are too large."]]]
BlazerArray /: Flatten[x : BlazerArray[_stored]] := guarded[reshaped[x, {Times @@ dimsOf[x]}]]
