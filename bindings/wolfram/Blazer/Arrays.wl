(* BlazerArray[stored[handle, dimensions]], to and from lists. A scalar's dimensions are {}. *)

arrayOf[handle_, dims_] := BlazerArray[stored[handle, dims]]
handleOf[BlazerArray[stored[handle_, _]]] := handle
dimsOf[BlazerArray[stored[_, dims_]]] := dims

BlazerArrayQ[x_] := MatchQ[x, HoldPattern[BlazerArray[_stored]]]
BlazerArrayType[x_?BlazerArrayQ] := typeOf[handleOf[x]]

isData[x_] := BlazerArrayQ[x] || ListQ[x] || NumericQ[x]

(* Lists and numbers are copied to the device. *)
onDevice[x_?BlazerArrayQ, _] := x
onDevice[x_, device_] :=
  Block[{dims = If[ListQ[x], Dimensions[x], {}], values = N[Flatten[{x}]]},
    If[(ListQ[x] && ! ArrayQ[x]) || ! (values === {} || VectorQ[values, MachineNumberQ]),
      fail["The data is not a full array of machine-sized numbers."]];
    arrayOf[upload[device, values, dims], dims]]

(* Both, on the device of the one that is a BlazerArray. *)
together[a_, b_] := With[{device = deviceOf[handleOf[If[BlazerArrayQ[a], a, b]]]},
  {onDevice[a, device], onDevice[b, device]}]

BlazerArray[x : _List | _BlazerArray | _?NumericQ] := guarded[onDevice[x, 0]]

BlazerArray[x_?isData, type_] := guarded[
  If[! MemberQ[$types, type], fail["The type must be one of " <> ToString[$types] <> "."]];
  With[{array = onDevice[x, 0]}, arrayOf[cast[handleOf[array], type], dimsOf[array]]]]

nested[values_, {}] := First[values]
nested[{}, {0, ___}] := {}
nested[{}, {n_, rest___}] := Table[nested[{}, {rest}], {n}]
nested[values_, dims_] := Fold[Partition, values, Reverse[Rest[dims]]]

valuesOf[x_] := nested[download[handleOf[x], Times @@ dimsOf[x]], dimsOf[x]]

BlazerArray /: Normal[x : BlazerArray[_stored]] := guarded[valuesOf[x]]
BlazerArray /: Dimensions[x : BlazerArray[_stored]] := dimsOf[x]
BlazerArray /: ArrayDepth[x : BlazerArray[_stored]] := Length[dimsOf[x]]
BlazerArray /: Length[x : BlazerArray[_stored]] := First[Append[dimsOf[x], 0]]

Format[BlazerArray[stored[handle_, dims_]]] :=
  "BlazerArray[<" <> ToString[dims] <> ", " <> typeOf[handle] <> ">]"
