/* Users' functions of scalars, compiled for a call of arrayfun. */
#ifndef BLZ_MLANG_COMPILER_COMPILE_H
#define BLZ_MLANG_COMPILER_COMPILE_H

#include "kernel/recipe.h"
#include "mlang/mlang.h"

enum { BLZ_MOST_FUNCTION_INPUTS = 32 };

/* Where a call finds an argument of the recipe. */
typedef enum {
    BLZ_BIND_INPUT,    /* input `index` of the function */
    BLZ_BIND_CAPTURE,  /* the answer to question `index` */
    BLZ_BIND_SIZE,     /* `size`, of a table; no constant, so that all sizes share a kernel */
    BLZ_BIND_POSITION, /* each element's, as int64 */
    BLZ_BIND_COUNT     /* of the elements, as int64 */
} blz_binding_kind;

typedef struct {
    blz_binding_kind kind;
    int index;
    double size;
} blz_binding;

typedef struct {
    blz_recipe *recipe; /* the caller's to release */
    blz_binding bindings[BLZ_MAX_RECIPE_ARGUMENTS];
    blz_m_value captured[BLZ_MAX_RECIPE_ARGUMENTS]; /* where the binding is BLZ_BIND_CAPTURE */
} blz_compiled;

/* Compiles the call's first argument for the types of its inputs, or finds that done before. What
 * cannot be compiled gives BLZ_ERR_UNSUPPORTED, and a message that starts with its place. */
blz_status blz_compile(const blz_m_call *call, int input_count, const blz_m_value *inputs,
                       blz_compiled *out);

/* The outputs that the heading of the call's first argument names; 0 if that cannot be told. */
int blz_count_declared_outputs(const blz_m_call *call);

#endif
