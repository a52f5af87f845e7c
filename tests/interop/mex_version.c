/* Octave 10 loads no MEX file without this, which mkoctfile would add. */
__attribute__((visibility("default"))) const int __octave_mex_soversion__ = 1;
