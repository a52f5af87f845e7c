/* Short names for the steps of long formulas. */
#ifndef BLZ_OPS_FILTER_FORMULAS_H
#define BLZ_OPS_FILTER_FORMULAS_H

#include "ops/filter/make.h"

static inline blz_array *plus(blz_scope *s, blz_array *a, blz_array *b)
{
    return blz_make_op(s, BLZ_OP_ADD, a, b);
}

static inline blz_array *minus(blz_scope *s, blz_array *a, blz_array *b)
{
    return blz_make_op(s, BLZ_OP_SUBTRACT, a, b);
}

static inline blz_array *times(blz_scope *s, blz_array *a, blz_array *b)
{
    return blz_make_op(s, BLZ_OP_MULTIPLY, a, b);
}

static inline blz_array *over(blz_scope *s, blz_array *a, blz_array *b)
{
    return blz_make_op(s, BLZ_OP_DIVIDE, a, b);
}

static inline blz_array *unary(blz_scope *s, blz_op op, blz_array *x)
{
    return blz_make_op(s, op, x, NULL);
}

/* A scalar of x's real type. */
static inline blz_array *number_like(blz_scope *s, const blz_array *x, double value)
{
    return x ? blz_make_scalar(s, blz_real_type(x->type), value) : NULL;
}

static inline blz_array *with(blz_scope *s, blz_op op, blz_array *x, double value)
{
    return blz_make_op(s, op, x, number_like(s, x, value));
}

/* x, but for a number where the condition holds. */
static inline blz_array *except(blz_scope *s, blz_array *x, blz_array *condition, double value)
{
    return blz_make_select(s, condition, number_like(s, x, value), x);
}

static inline blz_array *clamped(blz_scope *s, blz_array *x, int64_t least, int64_t greatest)
{
    return with(s, BLZ_OP_MIN, with(s, BLZ_OP_MAX, x, (double)least), (double)greatest);
}

/* `count` whole numbers from `first` on, as int64 along the dimension. */
static inline blz_array *places_from(blz_scope *s, int dimension, int64_t first, int64_t count)
{
    blz_array *places = blz_make_iota(s, BLZ_INT64, &(blz_shape){2, {count, 1}});

    return blz_make_laid_along(s, with(s, BLZ_OP_WRAPPING_ADD, places, (double)first), dimension);
}

#endif
