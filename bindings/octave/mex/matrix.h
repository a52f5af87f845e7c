/* MEX files written for MATLAB include this. Octave declares it all in mex.h. */
#include "mex.h"
