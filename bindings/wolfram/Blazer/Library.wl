(* The C API. Its arrays are column-major, so an array of dimensions {m, n} is an n by m one there,
   with the same elements in the same order. *)

(* A failure is thrown, and each public definition turns it into a message and $Failed. *)
fail[text_String] := Throw[text, failure]

SetAttributes[guarded, HoldAll]
guarded[body_] := Catch[body, failure, (Message[BlazerArray::failed, #1]; $Failed) &]

query[name_, result_, arguments___] := First[foreignCall[$library, name, result, {arguments}]]

(* The outputs of a function that returns a status. *)
checked[name_, arguments___] := outputsIfOK[foreignCall[$library, name, "CInt", {arguments}]]
outputsIfOK[{0, outputs___}] := {outputs}
outputsIfOK[{_Integer, ___}] := fail[query["blz_last_error", "String"]]
outputsIfOK[_] := fail["The library " <> $library <> " cannot be called."]

(* The handle that such a function gives through its last argument. *)
made[name_, arguments___] := foreignManage[$library, "blz_release",
  checked[name, arguments, {"Out", "Integer64", 1}][[1, 1]]]

int[n_] := {"CInt", n}
pointer[p_] := {"Integer64", p}
text[s_] := {"String", s}
sizes[dims_] := Sequence[int[Length[dims]], {"In", "Integer64", Reverse[dims]}]

(* The set of the library's dimensions for some levels of an array, as a signed 32-bit mask. *)
levelSet[levels_, rank_] := int[Mod[Total[2^(rank - levels)] + 2^31, 2^32] - 2^31]

$types = {"Real64", "Real32", "ComplexReal64", "ComplexReal32"};
typeCode[type_] := int[Position[$types, type][[1, 1]] - 1]
typeOf[handle_] := $types[[query["blz_array_type", "CInt", pointer[handle]] + 1]]
isComplex[type_] := MemberQ[{"ComplexReal64", "ComplexReal32"}, type]
deviceOf[handle_] := query["blz_array_device", "Integer64", pointer[handle]]

cast[handle_, type_] := made["blz_cast", pointer[handle], typeCode[type]]
reshape[handle_, dims_] := made["blz_reshape", pointer[handle], sizes[dims]]
unary[name_, x_] := made["blz_unary", text[name], pointer[x]]
binary[name_, a_, b_] := made["blz_binary", text[name], pointer[a], pointer[b]]

(* A function of M's, of arrays. A blz_argument is four words, of which the second is its array. *)
callByName[name_, handles_List] := made["blz_call", text[name], int[Length[handles]],
  {"In", "Integer64", Join @@ ({0, #, 0, 0} & /@ handles)}, int[1]]

(* Machine numbers in a flat list. Device 0 is the current one. *)
upload[device_, values_, dims_] :=
  If[FreeQ[values, _Complex],
    made["blz_upload", pointer[device], typeCode["Real64"], sizes[dims], {"In", "Real64", values}],
    made["blz_upload", pointer[device], typeCode["ComplexReal64"], sizes[dims],
      {"In", "Real64", N[Riffle[Re[values], Im[values]]]}]]

readReals[handle_, count_] :=
  First[checked["blz_download", pointer[handle], {"Out", "Real64", count}, pointer[8 count]]]

download[handle_, count_] :=
  If[isComplex[typeOf[handle]],
    (#1 + I #2) & @@@ Partition[readReals[cast[handle, "ComplexReal64"], 2 count], 2],
    readReals[cast[handle, "Real64"], count]]

BlazerUseDevice[name_String] := guarded[
  checked["blz_device_select",
    pointer[checked["blz_device_find", text[name], {"Out", "Integer64", 1}][[1, 1]]]];
  name]

BlazerStatistics[] := MapIndexed[#1 -> query["blz_stat", "Integer64", int[First[#2] - 1]] &,
  {"Launches", "Compiles", "Fallbacks", "BytesUploaded", "BytesDownloaded", "BytesInUse",
    "BytesPooled", "BytesPeak"}]
