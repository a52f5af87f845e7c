#define REAL float
#define IS_COMPLEX 1
#define LOOPS blz_complex_single_loops
#include "library/dense/loops/loops.h"
