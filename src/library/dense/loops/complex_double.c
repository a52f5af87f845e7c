#define REAL double
#define IS_COMPLEX 1
#define LOOPS blz_complex_double_loops
#include "library/dense/loops/loops.h"
