#define REAL double
#define IS_COMPLEX 0
#define LOOPS blz_double_loops
#include "library/dense/loops/loops.h"
