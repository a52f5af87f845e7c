(* The seam in Mathematica 13.3 and later, over ForeignFunctionLoad. *)
pointerTo[type_] := TypeSpecifier["RawPointer"][type]

foreignType[{"In" | "Out", type_, _}] := pointerTo[type]
foreignType[{type_, _}] := foreignType[type]
foreignType["String"] := pointerTo["UnsignedInteger8"]
foreignType[type_String] := type

foreignFunction[library_, name_, signature_] := foreignFunction[library, name, signature] =
  ForeignFunctionLoad[ExpandFileName[library], name, signature]

addressOf[managed_ManagedObject] := First[managed["Value"]]
addressOf[number_] := number

(* The memory that these make is managed, and goes when the call has ended. *)
toForeign[{"In", type_, {}}] := RawMemoryAllocate[type, 1]
toForeign[{"In", type_, list : {__}}] :=
  RawMemoryExport[If[type === "Integer64", addressOf /@ list, list], type]
toForeign[{"Out", type_, count_}] := RawMemoryAllocate[type, Max[count, 1]]
toForeign[{"String", text_}] := RawMemoryExport[text]
toForeign[{_, value_}] := addressOf[value]

outputsOf[{"Out", _, 0}, _] := {{}}
outputsOf[{"Out", _, count_}, memory_] := {RawMemoryImport[memory, {"List", count}]}
outputsOf[_, _] := {}

fromForeign["String", pointer_] := RawMemoryImport[pointer, "String"]
fromForeign[_, value_] := value

(* The arguments are used again after the call, which keeps their managed pointers alive. *)
foreignCall[library_, name_, result_, arguments_List] :=
  Module[{function, values, answer},
    function = foreignFunction[library, name, (foreignType /@ arguments) -> foreignType[result]];
    values = toForeign /@ arguments;
    answer = fromForeign[result, function @@ values];
    Join[{answer}, Join @@ Table[outputsOf[arguments[[k]], values[[k]]], {k, Length[values]}]]]

foreignManage[library_, name_, address_] := CreateManagedObject[
  OpaqueRawPointer[address], foreignFunction[library, name, {"OpaqueRawPointer"} -> "Void"]]
