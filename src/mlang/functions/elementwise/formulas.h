/* Short names for the steps of long formulas. */
#ifndef BLZ_MLANG_FUNCTIONS_ELEMENTWISE_FORMULAS_H
#define BLZ_MLANG_FUNCTIONS_ELEMENTWISE_FORMULAS_H

#include "mlang/functions/elementwise/steps.h"

#include <math.h>

static inline blz_array *plus(blz_m_call *call, blz_array *a, blz_array *b)
{
    return blz_m_binary(call, "plus", a, b);
}

static inline blz_array *minus(blz_m_call *call, blz_array *a, blz_array *b)
{
    return blz_m_binary(call, "minus", a, b);
}

static inline blz_array *times(blz_m_call *call, blz_array *a, blz_array *b)
{
    return blz_m_binary(call, "times", a, b);
}

static inline blz_array *over(blz_m_call *call, blz_array *a, blz_array *b)
{
    return blz_m_binary(call, "rdivide", a, b);
}

static inline blz_array *both(blz_m_call *call, blz_array *a, blz_array *b)
{
    return blz_m_binary(call, "and", a, b);
}

static inline blz_array *either(blz_m_call *call, blz_array *a, blz_array *b)
{
    return blz_m_binary(call, "or", a, b);
}

static inline blz_array *shifted(blz_m_call *call, blz_array *x, double amount)
{
    return blz_m_with(call, "plus", x, amount);
}

static inline blz_array *scaled(blz_m_call *call, blz_array *x, double factor)
{
    return blz_m_with(call, "times", x, factor);
}

static inline blz_array *one_minus(blz_m_call *call, blz_array *x)
{
    return minus(call, blz_m_scalar(call, 1), x);
}

static inline blz_array *is_whole(blz_m_call *call, blz_array *x)
{
    return blz_m_binary(call, "eq", x, blz_m_unary(call, "floor", x));
}

/* The rest are for floating-point x. This is x, but for a number where the condition holds. */
static inline blz_array *except(blz_m_call *call, blz_array *x, blz_array *condition, double number)
{
    return blz_m_select(call, condition, blz_m_scalar(call, number), x);
}

/* NaN where the condition fails. NaN is in every function's domain. */
static inline blz_array *only_where(blz_m_call *call, blz_array *x, blz_array *condition)
{
    return blz_m_select(call, condition, x, blz_m_scalar(call, NAN));
}

/* NaN where x fails the comparison with a bound. */
static inline blz_array *only_if(blz_m_call *call, blz_array *x, const char *comparison,
                                 double bound)
{
    return only_where(call, x, blz_m_with(call, comparison, x, bound));
}

static inline blz_array *only_within(blz_m_call *call, blz_array *x, double least, double greatest)
{
    return only_if(call, only_if(call, x, "ge", least), "le", greatest);
}

#endif
