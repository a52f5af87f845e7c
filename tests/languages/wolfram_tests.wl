(* The Wolfram package, against the same operations on lists. *)
folder = DirectoryName[$InputFileName];
Get[FileNameJoin[{folder, "wolfram_checks.wl"}]]

vector = {0.25, -0.5, 0.75};
matrix = {{1., 2., 3.}, {4., 5., 7.}};
cube = {{{1., 2.}, {3., 5.}, {8., 13.}}, {{2., 7.}, {1., 8.}, {2., 9.}}};
waves = {{1. + 2. I, -3.}, {0.5 I, 4. - I}, {2., 1. + I}};

(* ---- There and back ---- *)

expect[Normal[BlazerArray[#]] === #] & /@ {vector, matrix, cube, 2.5, {}, {{}, {}}};
expect[Normal[BlazerArray[waves]] == waves]
expect[Normal[BlazerArray[{0, 1/2, Pi}]] === N[{0., 1/2, Pi}]]
expect[BlazerArrayType /@ {BlazerArray[{1}], BlazerArray[waves]} === {"Real64", "ComplexReal64"}]
expect[BlazerArrayType[2 BlazerArray[vector, "Real32"]] === "Real32"]
expect[0 < Abs[Normal[BlazerArray[0.1, "Real32"]] - 0.1] < 10^-8]
expect[Through[{Dimensions, Length, ArrayDepth}[BlazerArray[cube]]] === {{2, 3, 2}, 2, 3}]
expect[ToString[BlazerArray[matrix]] === "BlazerArray[<{2, 3}, Real64>]"]
expectFailure[BlazerArray[{{1, 2}, {3}}], "full array"]
expectFailure[BlazerArray[{{1}, 2}], "full array"]
expectFailure[BlazerArray[{1, unknown}], "numbers"]
expectFailure[BlazerArray[vector, "Real128"], "type must be"]
expectFailure[BlazerArray[waves, "Real64"], "cannot be converted"]
expectFailure[BlazerUseDevice["abacus"], "abacus"]
expectFailure[Block[{Blazer`Private`$library = "nowhere.so"}, BlazerArray[1]], "cannot be called"]
expect[BlazerUseDevice["cpu"] === "cpu"]

(* ---- Arithmetic ---- *)

expect[agrees[#1 + 2 #2 - #1 #2 + 1/3 &, matrix, matrix + 1]]
expect[agrees[#1/#2 + #1^#2 + 2^#1 + Pi/#1 + E^#1 &, matrix, matrix/4]]
expect[agrees[#1 + #1 - #1 #1 + #1/#1 - #1^(1/2) &, matrix]]
expect[agrees[# - # &, matrix]]
expect[agrees[#1 + #2 &, {10., 20.}, cube]]
expect[agrees[#1 #2 &, cube, matrix]]
expect[agrees[(2 + I) # + Conjugate[#] Re[#] - Im[#] Arg[#] + Abs[#] &, waves]]
expect[agrees[#, vector]] & /@ {Abs, Sign, Floor, Ceiling, Exp, Sin, Cos, Tan, ArcSin, ArcCos,
  ArcTan, Sinh, Cosh, Tanh, ArcSinh, ArcTanh, Erf, Erfc, Gamma};
expect[agrees[#, matrix]] & /@ {Sqrt, Log, ArcCosh};
expect[agrees[Round, {0.5, 1.5, 2.5, -0.7}]]
expect[isNear[Normal[Sqrt[BlazerArray[{-4}, "ComplexReal64"]]], {2 I}]]
expectFailure[Normal[Sqrt[BlazerArray[{-4}]]], "sqrt"]
expectFailure[BlazerArray[vector] + BlazerArray[matrix], "cannot be combined"]

launches = statistic["Launches"];
Normal[Total[Sin[#]^2 + 3 # &[BlazerArray[vector]]]];
expect[statistic["Launches"] - launches === 1]

(* ---- Reductions, products and solves ---- *)

expect[agrees[Total, #]] & /@ {vector, matrix, cube, waves, {}};
expect[isNear[Normal[Total[BlazerArray[cube], 2]], {17, 44}]]
expect[isNear[Normal[Total[BlazerArray[cube], {2}]], {{12, 20}, {5, 24}}]]
expect[isNear[Normal[Total[BlazerArray[cube], {-1}]], {{3, 8, 21}, {9, 9, 11}}]]
expect[isNear[Normal[Total[BlazerArray[cube], {2, 3}]], {32, 29}]]
expect[isNear[Normal[Total[BlazerArray[cube], Infinity]], 61]]
expect[agrees[#, matrix]] & /@ {Mean, Min, Max};
expect[Max[BlazerArray[{}]] === -Infinity]
expectFailure[Total[BlazerArray[vector], {2}], "no levels"]
expectFailure[Max[BlazerArray[waves]], "no order"]

expect[agrees[Dot, ##]] & @@@
  {{vector, vector}, {matrix, vector}, {vector, waves}, {matrix, waves}, {cube, matrix}};
expect[isNear[Normal[matrix . BlazerArray[vector]], matrix . vector]]
expect[isNear[Normal[BlazerArray[matrix] . vector], matrix . vector]]
expectFailure[BlazerArray[matrix] . BlazerArray[matrix], "no dot product"]
expect[isNear[Normal[LinearSolve[BlazerArray[{{2, 1}, {0, 4}}], {4, 8}]], {1, 2}]]
expect[isNear[Normal[LinearSolve[{{2, 1}, {0, 4}}, BlazerArray[{{2, 1}, {0, 4}} . matrix]]],
  matrix]]
expectFailure[LinearSolve[BlazerArray[matrix], {1, 2}], "square"]

(* ---- Parts and shapes ---- *)

expect[agrees[#, cube]] & /@ {#[[2]] &, #[[-1, 2, 1]] &, #[[All, 2]] &, #[[1, 2 ;;]] &,
  #[[All, 3 ;; 1 ;; -2, 2]] &, #[[{2, 2}, {-1, 1}]] &, Flatten};
expect[agrees[Transpose, matrix]]
expect[isNear[Normal[Transpose[BlazerArray[cube], {2, 3, 1}]],
  Table[cube[[j, k, i]], {i, 2}, {j, 2}, {k, 3}]]]
expect[isNear[Normal[ArrayReshape[BlazerArray[matrix], {3, 2}]], {{1, 2}, {3, 4}, {5, 7}}]]
expectFailure[BlazerArray[vector][[4]], "does not exist"]
expectFailure[BlazerArray[vector][[2 ;; 4]], "out of bound"]
expectFailure[BlazerArray[vector][[1, 1]], "only 1 level"]
expectFailure[ArrayReshape[BlazerArray[vector], {2, 2}], "reshape"]
expectFailure[Transpose[BlazerArray[cube], {1, 1}], "permutation"]

(* ---- Fourier transforms, against the sum that defines them ---- *)

bySum[data_, {a_, b_}] := With[{n = Length[data]},
  With[{inner = If[ListQ[First[data]], bySum[#, {a, b}] & /@ data, data]},
    Table[Total[inner Exp[2. Pi I b s Range[0, n - 1]/n]], {s, 0, n - 1}]/N[n]^((1 - a)/2)]]

expect[isNear[BlazerFourier[{0, 1, 0, 0}], {1, I, -1, -I}/2]]
expect[isNear[BlazerFourier[#], bySum[#, {0, 1}]]] & /@ {vector, matrix, cube, waves, {3.}};
expect[isNear[BlazerInverseFourier[#], bySum[#, {0, -1}]]] & /@ {vector, waves};
Do[
  expect[isNear[BlazerFourier[waves, FourierParameters -> p], bySum[waves, p]]];
  expect[isNear[BlazerInverseFourier[matrix, FourierParameters -> p], bySum[matrix, -p]]],
  {p, {{1, -1}, {-1, 1}, {1/2, 2}, {0, 0.3}}}]
expect[isNear[Normal[BlazerInverseFourier[BlazerFourier[BlazerArray[cube]]]], cube]]
expect[BlazerArrayType[BlazerFourier[BlazerArray[vector, "Real32"]]] === "ComplexReal32"]
expectFailure[BlazerFourier[{}], "not empty"]
expectFailure[BlazerFourier[vector, FourierParameters -> 1], "pair of real"]
expectFailure[BlazerFourier[vector, Method -> 1], "only option"]

(* ---- An array goes when nothing refers to it ---- *)

before = statistic["BytesInUse"];
held = BlazerArray[Range[200]];
expect[statistic["BytesInUse"] >= before + 1600]
Do[held = Sqrt[held + 1]; Normal[held[[1]]], {5}]
Clear[held]
expect[statistic["BytesInUse"] <= before]

(* ---- Mathematica's seam, over a stand-in for its foreign function interface ---- *)

Get[FileNameJoin[{folder, "wolfram_stand_in.wl"}]]
expect[agrees[Transpose[#1 . #2][[{2, 1}]] + 1 &, matrix, waves]]
expect[isNear[BlazerFourier[waves], bySum[waves, {0, 1}]]]
expect[Normal[BlazerArray[{}]] === {}]
expectFailure[BlazerUseDevice["abacus"], "unknown device 'abacus'"]
expect[Blazer`Private`standInCalls > 20]

finish[]
