/* Questions about the class of the elements, which need no data. */
#include "mlang/call.h"

typedef enum { NUMERIC, REAL, COMPLEX, FLOAT, INTEGER, LOGICAL, SPARSE } category;

static void is_in_category(blz_m_call *call)
{
    const blz_m_value *x = &call->args[0];
    const bool answers[] = {[NUMERIC] = x->type != BLZ_LOGICAL,
                            [REAL] = !blz_is_complex(x->type),
                            [COMPLEX] = blz_is_complex(x->type),
                            [FLOAT] = blz_is_float(x->type),
                            [INTEGER] = blz_is_integer(x->type),
                            [LOGICAL] = x->type == BLZ_LOGICAL,
                            [SPARSE] = x->is_sparse};

    blz_m_return(call, blz_m_truth_value(call, answers[call->function->variant]));
}

/* clang-format off */
const blz_m_function blz_m_class_functions[] = {
    /* name       run             dispatch  inputs results data variant help */
    {"isnumeric", is_in_category, BLZ_M_METHOD, 1, 1, 1, 1, NUMERIC, "TF = isnumeric (X)"},
    {"isreal",    is_in_category, BLZ_M_METHOD, 1, 1, 1, 1, REAL,    "TF = isreal (X)"},
    {"iscomplex", is_in_category, BLZ_M_METHOD, 1, 1, 1, 1, COMPLEX, "TF = iscomplex (X)"},
    {"isfloat",   is_in_category, BLZ_M_METHOD, 1, 1, 1, 1, FLOAT,   "TF = isfloat (X)"},
    {"isinteger", is_in_category, BLZ_M_METHOD, 1, 1, 1, 1, INTEGER, "TF = isinteger (X)"},
    {"islogical", is_in_category, BLZ_M_METHOD, 1, 1, 1, 1, LOGICAL, "TF = islogical (X)"},
    {"isbool",    is_in_category, BLZ_M_METHOD, 1, 1, 1, 1, LOGICAL, "TF = isbool (X)"},
    {"issparse",  is_in_category, BLZ_M_METHOD, 1, 1, 1, 1, SPARSE,  "TF = issparse (X)"},
    {0}};
/* clang-format on */
