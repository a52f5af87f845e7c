/* What the families of probability distributions share. */
#ifndef BLZ_MLANG_FUNCTIONS_ELEMENTWISE_DISTRIBUTIONS_H
#define BLZ_MLANG_FUNCTIONS_ELEMENTWISE_DISTRIBUTIONS_H

#include "mlang/functions/elementwise/formulas.h"

/* A row's variant. */
typedef enum { BLZ_M_DENSITY, BLZ_M_CUMULATIVE, BLZ_M_QUANTILE } blz_m_question;

/* A call's arguments. A family makes its parameters NaN where they are not valid. */
typedef struct {
    blz_m_question question;
    bool upper;
    blz_array *x, *a, *b;
} blz_m_query;

/* X and up to `count` parameters, of which `needed` must be given; `a` and `b` are the defaults. */
blz_m_query blz_m_read_query(blz_m_call *call, int needed, int count, double a, double b);
/* Returns y, with NaN wherever X or a parameter is NaN. */
void blz_m_answer(blz_m_call *call, const blz_m_query *query, blz_array *y);

#endif
