(* Checks for the tests of the Wolfram package. *)
Needs["Blazer`"]

(* Mathics3 counts the iterations of a whole file as one evaluation's. *)
$IterationLimit = 10^9;

failures = 0;

SetAttributes[{expect, expectFailure}, HoldAll]

expect[condition_] := If[! TrueQ[condition], failures++; Print["Fails: ", HoldForm[condition]]]

(* The body must give $Failed, and a message with these words. *)
expectFailure[body_, words_] := Module[{said = "", result},
  result = Block[{Message = (said = #2) &}, body];
  If[result =!= $Failed || StringFreeQ[said, words],
    failures++; Print["Does not fail for ", words, ": ", HoldForm[body], " ", said]]]

isNear[got_, wanted_, tolerance_ : 10^-10] :=
  Dimensions[got] === Dimensions[wanted] && Max[0, Abs[N[got - wanted]]] < tolerance

(* The function gives the same for arrays on the device as for lists. *)
agrees[function_, lists___] := With[{result = function @@ (BlazerArray /@ {lists})},
  BlazerArrayQ[result] && isNear[Normal[result], function[lists]]]

statistic[name_] := name /. BlazerStatistics[]

finish[] := (Print[failures, " checks failed"]; Exit[Min[failures, 1]])
