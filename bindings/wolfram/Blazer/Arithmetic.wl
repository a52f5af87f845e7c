(* Functions of each element, reductions, products and solves. *)

(* As lists do, an array of lower rank pairs with the outer levels of the other. *)
combine[name_, a_, b_] :=
  Block[{operands = together[a, b], shorter, dims},
    {shorter, dims} = SortBy[dimsOf /@ operands, Length];
    If[Take[dims, Length[shorter]] =!= shorter,
      fail["Arrays of dimensions " <> ToString[shorter] <> " and " <> ToString[dims] <>
        " cannot be combined."]];
    arrayOf[binary[name, spread[First[operands], dims], spread[Last[operands], dims]], dims]]

spread[x_, dims_] := If[MemberQ[{{}, dims}, dimsOf[x]],
  handleOf[x],
  reshape[handleOf[x], PadRight[dimsOf[x], Length[dims], 1]]]

mapped[name_, x_] := arrayOf[unary[name, handleOf[x]], dimsOf[x]]

isOperand[x_] := BlazerArrayQ[x] || NumericQ[x]

BlazerArray /: Plus[a : BlazerArray[_stored], b_?isOperand] := guarded[combine["plus", a, b]]
BlazerArray /: Times[a : BlazerArray[_stored], b_?isOperand] := guarded[combine["times", a, b]]
BlazerArray /: Power[a : BlazerArray[_stored], b_?isOperand] :=
  guarded[If[b === 1/2, mapped["sqrt", a], combine["power", a, b]]]
BlazerArray /: Power[a_?NumericQ, b : BlazerArray[_stored]] :=
  guarded[If[a === E, mapped["exp", b], combine["power", a, b]]]

defineUnary[function_, name_] :=
  BlazerArray /: function[x : BlazerArray[_stored]] := guarded[mapped[name, x]]

defineUnary @@@ {
  {Abs, "abs"}, {Sign, "sign"}, {Floor, "floor"}, {Ceiling, "ceil"}, {Round, "roundb"},
  {Re, "real"}, {Im, "imag"}, {Conjugate, "conj"}, {Arg, "angle"},
  {Sqrt, "sqrt"}, {Exp, "exp"}, {Log, "log"},
  {Sin, "sin"}, {Cos, "cos"}, {Tan, "tan"}, {ArcSin, "asin"}, {ArcCos, "acos"}, {ArcTan, "atan"},
  {Sinh, "sinh"}, {Cosh, "cosh"}, {Tanh, "tanh"},
  {ArcSinh, "asinh"}, {ArcCosh, "acosh"}, {ArcTanh, "atanh"},
  {Erf, "erf"}, {Erfc, "erfc"}, {Gamma, "gamma"}};

(* ---- Reductions ---- *)

reductionCode[name_] := int[Position[{"sum", "product", "mean", "min", "max"}, name][[1, 1]] - 1]

reduced[name_, x_, levels_] :=
  With[{rank = Length[dimsOf[x]]},
    With[{dims = dimsOf[x][[Complement[Range[rank], levels]]]},
      arrayOf[
        reshape[made["blz_reduce", reductionCode[name], pointer[handleOf[x]],
          levelSet[levels, rank]], dims],
        dims]]]

(* The levels that a specification of Total's names. *)
levelsOf[All | Infinity, rank_] := Range[rank]
levelsOf[last_Integer?NonNegative, rank_] := Range[Min[last, rank]]
levelsOf[{level_Integer}, rank_] := levelsOf[{level, level}, rank]
levelsOf[{first_Integer, Infinity}, rank_] := levelsOf[{first, -1}, rank]
levelsOf[{first_Integer, last_Integer}, rank_] /;
    first last != 0 && Max[Abs[{first, last}]] <= rank :=
  Range[Mod[first, rank + 1], Mod[last, rank + 1]]
levelsOf[-1, rank_] := Range[rank]
levelsOf[levels_, _] := fail["The array has no levels " <> ToString[levels] <> "."]

reducedAt[name_, x_, levels_] := guarded[reduced[name, x, levelsOf[levels, Length[dimsOf[x]]]]]

(* The engine's extreme of nothing is an empty array, and it orders complex numbers. *)
extreme[name_, x_, ofNothing_] := Which[
  MemberQ[dimsOf[x], 0], ofNothing,
  isComplex[BlazerArrayType[x]], guarded[fail["Complex numbers have no order."]],
  True, reducedAt[name, x, All]]

BlazerArray /: Total[x : BlazerArray[_stored]] := reducedAt["sum", x, 1]
BlazerArray /: Total[x : BlazerArray[_stored], levels_] := reducedAt["sum", x, levels]
BlazerArray /: Mean[x : BlazerArray[_stored]] := reducedAt["mean", x, 1]
BlazerArray /: Min[x : BlazerArray[_stored]] := extreme["min", x, Infinity]
BlazerArray /: Max[x : BlazerArray[_stored]] := extreme["max", x, -Infinity]

(* ---- Products and solves. The library sees each matrix transposed. ---- *)

dot[a_, b_] :=
  Block[{left = dimsOf[a], right = dimsOf[b], dims, product},
    If[left === {} || right === {} || Last[left] != First[right],
      fail["Arrays of dimensions " <> ToString[left] <> " and " <> ToString[right] <>
        " have no dot product."]];
    product = made["blz_matmul",
      pointer[reshape[handleOf[b], {First[right], Times @@ Rest[right]}]],
      pointer[reshape[handleOf[a], {Times @@ Most[left], Last[left]}]]];
    dims = Join[Most[left], Rest[right]];
    arrayOf[reshape[product, dims], dims]]

solve[a_, b_] :=
  Block[{dims = dimsOf[b], order = First[Append[dimsOf[b], 0]]},
    If[dimsOf[a] =!= {order, order} || ! MemberQ[{1, 2}, Length[dims]],
      fail["LinearSolve needs a square matrix, and a vector or matrix with as many rows."]];
    arrayOf[
      reshape[callByName["mrdivide",
        {reshape[handleOf[b], PadRight[dims, 2, 1]], handleOf[a]}], dims],
      dims]]

definePair[function_, method_] := (
  BlazerArray /: function[a : BlazerArray[_stored], b_?isData] :=
    guarded[method @@ together[a, b]];
  BlazerArray /: function[a_List, b : BlazerArray[_stored]] := guarded[method @@ together[a, b]])

definePair[Dot, dot]
definePair[LinearSolve, solve]
