/* A public call with several results, which leaves an OpenCL device for the host if it must. */
#ifndef BLZ_OPS_LINALG_PROBLEM_H
#define BLZ_OPS_LINALG_PROBLEM_H

#include "ops/linalg/steps.h"

enum { BLZ_MAX_PROBLEM_RESULTS = 3 };

typedef enum {
    BLZ_ANY_PAGES,
    BLZ_SQUARE_PAGES,
    BLZ_ANY_MATRIX,
    BLZ_SQUARE_MATRIX
} blz_operand_form;

typedef struct {
    blz_scope scope;
    const char *function;
    blz_device *home;
    blz_array *a, *b; /* of one floating-point type; `b` is NULL if there is one operand */

    blz_array *results[BLZ_MAX_PROBLEM_RESULTS];
    blz_array **places[BLZ_MAX_PROBLEM_RESULTS]; /* NULL for a result that is not wanted */
} blz_problem;

/* Set `function`, `a`, `b` and `places` first. The first `required` places may not be NULL. The
 * form is that of `a`; `b` has pages if `a` may. Either way the problem must be closed. */
bool blz_problem_open(blz_problem *p, int operands, int required, blz_operand_form form);
/* Loads the device's solver, unless `a` is empty. On OpenCL it moves the scope and the operands to
 * the CPU, so no other node may be kept from before. */
bool blz_problem_need_solver(blz_problem *p);
/* Hands the results over, on the operands' own device. */
blz_status blz_problem_close(blz_problem *p);
/* Likewise, and a number too unless its place is NULL. */
blz_status blz_problem_close_with(blz_problem *p, double number, double *place);

#endif
