/* Random programs. The choices depend only on the seed and on sizes and types, so a seed gives the
 * same program whether fusion is on or off. No statement leaves a function's domain. */
#ifndef BLZ_TESTS_PROGRAM_H
#define BLZ_TESTS_PROGRAM_H

#include "dice.h"
#include "host.h"

enum { VARIABLE_COUNT = 5 };

typedef struct {
    dice dice;
    bool uses_reference; /* compares each rearrangement and reduction with plain loops */
    blz_shape shape;     /* of most new arrays */
    blz_array *variables[VARIABLE_COUNT];
    int latest; /* the variable last assigned */
} program;

void program_start(program *p, uint64_t seed, bool uses_reference);
/* Assigns to one variable. */
void program_run_statement(program *p);

#endif
