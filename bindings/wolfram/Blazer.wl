(* Blazer: lazy, fused arrays on CUDA, OpenCL and the CPU, for Mathematica and Mathics3. *)
BeginPackage["Blazer`"]

BlazerArray::usage = "BlazerArray[list] copies an array of numbers to the device, as Real64 or \
ComplexReal64. BlazerArray[list, type] also takes \"Real32\" and \"ComplexReal32\", and converts \
a BlazerArray. Normal gives the values back."
BlazerArrayQ::usage = "BlazerArrayQ[x] says whether x is a BlazerArray."
BlazerArrayType::usage = "BlazerArrayType[x] gives the type of the elements of a BlazerArray."
BlazerFourier::usage = "BlazerFourier[list] is Fourier[list], computed on the device. Given a \
BlazerArray, it gives one."
BlazerInverseFourier::usage = "BlazerInverseFourier[list] is InverseFourier[list], computed on the \
device. Given a BlazerArray, it gives one."
BlazerStatistics::usage = "BlazerStatistics[] gives rules for the library's running totals."
BlazerUseDevice::usage = "BlazerUseDevice[name] makes \"cuda\", \"opencl\" or \"cpu\", with an \
optional \":N\", the device of new arrays."

BlazerArray::failed = "`1`"

Begin["`Private`"]

$folder = DirectoryName[ExpandFileName[$InputFileName]];
$library = FileNameJoin[{$folder, "..", "libblazer.so.0"}];

(* The seam, which each system provides:

   foreignCall[library, name, result, {argument, ...}] gives {result, output, ...}.
     A result is "CInt", "Integer64" or "String".
     An argument is {"CInt", n}, {"Integer64", n}, {"String", text}, {"In", type, list} or
     {"Out", type, count}, where a type is "CInt", "Integer64" or "Real64". Each "Out" gives a list.
     A pointer is an "Integer64", and a managed one may stand for its address.
   foreignManage[library, name, address] gives a managed pointer. When nothing refers to it any
     more, the function of that name is called on the address. *)
loadPart[name_] := Get[FileNameJoin[{$folder, "Blazer", name <> ".wl"}]]

loadPart[If[StringMatchQ[$Version, "Mathics" ~~ ___], "Mathics", "Mathematica"]]

(* These use Block for their locals, as Mathics3 never frees those of a Module. *)
Scan[loadPart, {"Library", "Arrays", "Arithmetic", "Structure", "Fourier"}]

End[]
EndPackage[]
