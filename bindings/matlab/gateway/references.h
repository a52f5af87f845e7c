/* The arrays that M holds, by number. A stale or made-up number finds nothing. */
#ifndef BLZ_MATLAB_REFERENCES_H
#define BLZ_MATLAB_REFERENCES_H

#include "blazer/core.h"

/* Takes a reference of its own. Gives 0 if memory is exhausted. */
uint64_t add_reference(blz_array *array);
/* Borrowed; NULL if there is none. */
blz_array *find_reference(uint64_t number);
void drop_reference(uint64_t number);

#endif
