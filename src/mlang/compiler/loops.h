/* What loops.c, which decides how a loop is written, shares with rolling.c. */
#ifndef BLZ_MLANG_COMPILER_LOOPS_H
#define BLZ_MLANG_COMPILER_LOOPS_H

#include "mlang/compiler/compiler.h"

typedef struct {
    const blz_syntax *node;
    blz_exits exits;

    /* Of `for`. */
    blz_progression range;
    const blz_term *array; /* whose columns are the values, where they are no range */
    int passes, count;     /* steps: those so far, and in all */
} blz_user_loop;

/* The condition on which the loop goes on. */
int blz_mc_loop_test(blz_compiler *c, const blz_user_loop *loop);
/* Writes the body once. Elements that break are left among the loop's exits. */
void blz_mc_loop_pass(blz_compiler *c, blz_user_loop *loop);

/* Writes the rest of the passes as a loop of the recipe, entered where `enters` is true. If the
 * next pass changes a variable's type or size and `may_peel`, it writes nothing and gives false. */
bool blz_mc_roll(blz_compiler *c, const blz_user_loop *loop, int enters, bool may_peel);

#endif
