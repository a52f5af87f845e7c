(* Switches the package to its seam for Mathematica, with the foreign function interface imitated
   over ctypes. This runs the seam's own logic; it cannot show that Mathematica behaves so. *)
Begin["Blazer`Private`"]

inC[library_, name_, result_, arguments___] :=
  Pymathics`BlazerForeignCall[library, name, result, {arguments}]
copyBytes[to_, from_, count_, type_] := inC["libc.so.6", "memcpy", "Integer64", to, from,
  {"Integer64", count (type /. {"CInt" -> 4, _ -> 8})}]

RawMemoryAllocate[type_String, count_Integer?Positive] := RawPointer[
  First[inC["libc.so.6", "calloc", "Integer64", {"Integer64", count}, {"Integer64", 8}]], type]
RawMemoryExport[text_String] := RawPointer[
  First[inC["libc.so.6", "strdup", "Integer64", {"String", text}]], "UnsignedInteger8"]
RawMemoryExport[list : {__?NumberQ}, type_] :=
  With[{memory = RawMemoryAllocate[type, Length[list]]},
    copyBytes[{"Integer64", First[memory]}, {"In", type, list}, Length[list], type];
    memory]
RawMemoryImport[RawPointer[address_, type_], {"List", count_}] :=
  Last[copyBytes[{"Out", type, count}, {"Integer64", address}, count, type]]
RawMemoryImport[RawPointer[address_, "UnsignedInteger8"], "String"] :=
  First[inC["libc.so.6", "strdup", "String", {"Integer64", address}]]

(* An argument must be of the type that was declared. *)
passed[TypeSpecifier["RawPointer"][type_], RawPointer[address_, type_]] := {"Integer64", address}
passed[type : "CInt" | "Integer64", n_Integer] := {type, n}

standInCalls = 0;
ForeignFunctionLoad[library_, name_, types_List -> result_][values___] := (
  standInCalls++;
  With[{arguments = Table[passed[types[[k]], {values}[[k]]], {k, Length[types]}]},
    If[StringQ[result],
      First[Pymathics`BlazerForeignCall[library, name, result, arguments]],
      RawPointer[
        First[Pymathics`BlazerForeignCall[library, name, "Integer64", arguments]], First[result]]]])

CreateManagedObject[pointer : OpaqueRawPointer[address_],
    ForeignFunctionLoad[library_, name_, {"OpaqueRawPointer"} -> "Void"]] :=
  ManagedObject[pointer, Pymathics`BlazerForeignManage[library, name, address]]
ManagedObject[pointer_, _]["Value"] := pointer

Clear[foreignCall, foreignManage]
loadPart["Mathematica"]

End[]
