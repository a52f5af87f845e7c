(* Fourier's conventions over the library's, which has the kernel Exp[-2 Pi I r s / n] and divides
   its inverse by n. With FourierParameters -> {a, b}, the transform of u is
   Sum[u[r] Exp[2 Pi I b r s / n], r] / n^((1 - a) / 2), and the inverse has {-a, -b}. *)

Options[BlazerFourier] = {System`FourierParameters -> {0, 1}};
Options[BlazerInverseFourier] = {System`FourierParameters -> {0, 1}};

transform[name_, x_] := With[{rank = Length[dimsOf[x]]},
  arrayOf[made[name, pointer[handleOf[x]], levelSet[Range[rank], rank]], dimsOf[x]]]

scaled[x_, factor_] := If[factor == 1, x, combine["times", x, factor]]

(* The sums, and the factor that they still lack. *)
sums[x_, -1] := {transform["blz_fft", x], 1}
sums[x_, 1] := {transform["blz_ifft", x], Times @@ dimsOf[x]}
(* Any other whole b only takes the frequencies in another order. *)
sums[x_, b_Integer] :=
  {part[transform["blz_fft", x], Mod[-b Range[0, # - 1], #] + 1 & /@ dimsOf[x]], 1}
sums[x_, b_] := {Fold[sumsAtLevel[#1, #2, b] &, x, Range[Length[dimsOf[x]]]], 1}

(* A fractional b, by Bluestein's convolution: r s = (r^2 + s^2 - (s - r)^2) / 2. *)
sumsAtLevel[x_, level_, b_] :=
  Block[{dims = dimsOf[x], n = dimsOf[x][[level]], along, chirp, spectrum, convolved},
    along[values_] := upload[deviceOf[handleOf[x]], values,
      ReplacePart[1 & /@ dims, level -> Length[values]]];
    spectrum[name_, handle_] := made[name, pointer[handle], levelSet[{level}, Length[dims]]];
    chirp = Exp[I N[Pi Mod[b Range[0, n - 1]^2/n, 2]]];
    convolved = spectrum["blz_ifft", binary["times",
      spectrum["blz_fft", padded[binary["times", handleOf[x], along[chirp]], dims, level, 2 n]],
      spectrum["blz_fft", along[Conjugate[Join[chirp, {0.}, Reverse[Rest[chirp]]]]]]]];
    arrayOf[binary["times", padded[convolved, dims, level, n], along[chirp]], dims]]

padded[handle_, dims_, level_, size_] :=
  made["blz_pad_or_truncate", pointer[handle], sizes[ReplacePart[dims, level -> size]]]

isReal[x_] := NumericQ[x] && FreeQ[N[x], _Complex]

fourier[data_, direction_, {a_?isReal, b_?isReal}] :=
  Block[{x = onDevice[data, 0], values, factor, result},
    If[dimsOf[x] === {} || MemberQ[dimsOf[x], 0], fail["The data must be a list, and not empty."]];
    {values, factor} = sums[x, direction If[b == Round[b], Round[b], b]];
    result = scaled[values, factor N[Times @@ dimsOf[x]]^((direction a - 1)/2)];
    If[BlazerArrayQ[data], result, valuesOf[result]]]
fourier[_, _, _] := fail["FourierParameters must be a pair of real numbers."]

parametersOf[function_, options_] := If[MatchQ[options, {(System`FourierParameters -> _) ...}],
  System`FourierParameters /. Join[options, Options[function]],
  fail["The only option is FourierParameters."]]

BlazerFourier[data_, options___Rule] :=
  guarded[fourier[data, 1, parametersOf[BlazerFourier, {options}]]]
BlazerInverseFourier[data_, options___Rule] :=
  guarded[fourier[data, -1, parametersOf[BlazerInverseFourier, {options}]]]
