(* Finds the two tones in a signal, and filters the higher one out. *)
Needs["Blazer`"]

n = 256;
t = BlazerArray[Range[0, n - 1]/n];
low = 2 Sin[2 Pi 5 t];
signal = low + Cos[2 Pi 40 t];

spectrum = BlazerFourier[signal];
amplitudes = Normal[2 Abs[spectrum[[1 ;; n/2]]]/Sqrt[n]];
Print["Tones: ", Select[Range[0, n/2 - 1], amplitudes[[# + 1]] > 0.5 &]]

lowPass = BlazerArray[Table[Boole[Min[k, n - k] < 20], {k, 0, n - 1}]];
filtered = Re[BlazerInverseFourier[lowPass spectrum]];
Print["The low tone remains: ", Normal[Max[Abs[filtered - low]]] < 10^-12]
