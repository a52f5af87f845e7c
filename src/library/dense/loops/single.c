#define REAL float
#define IS_COMPLEX 0
#define LOOPS blz_single_loops
#include "library/dense/loops/loops.h"
