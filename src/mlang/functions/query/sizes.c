/* Questions about size, which need no data. */
#include "base/numbers.h"
#include "mlang/call.h"

typedef enum { DIMENSIONS, LENGTH, ROWS, COLUMNS, ELEMENTS, BYTES } measure;
typedef enum { EMPTY, SCALAR, VECTOR, ROW, COLUMN, MATRIX, SQUARE } form;

/* As one row, or as one output each. */
static void return_sizes(blz_m_call *call, int64_t count, const double *sizes)
{
    if (call->wanted <= 1) {
        blz_m_return(call, blz_m_row_value(call, BLZ_DOUBLE, count, sizes));
        return;
    }
    if (call->wanted > count)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "there are more outputs than dimensions asked for");
    for (int i = 0; i < call->wanted && blz_m_ok(call); i++)
        blz_m_return(call, blz_m_number_value(call, sizes[i]));
}

/* The last of several outputs spans the dimensions that are left. */
static void every_size(blz_m_call *call)
{
    const blz_m_value *x = &call->args[0];
    const int count = call->wanted > 1 ? call->wanted : x->rank;
    double sizes[BLZ_MAX_DIMS] = {0};

    for (int d = 0; d < count; d++)
        sizes[d] = (double)blz_m_dim(x, d);
    for (int d = count; d < x->rank; d++)
        sizes[count - 1] *= (double)x->dims[d];
    return_sizes(call, count, sizes);
}

static void chosen_sizes(blz_m_call *call)
{
    const bool is_list = call->count == 2;
    const int64_t count = is_list ? blz_m_numel(&call->args[1]) : call->count - 1;
    const double *list = is_list ? blz_m_numbers(call, &call->args[1], "a dimension") : NULL;
    double *sizes = blz_m_allocate(call, (size_t)count, sizeof *sizes);

    if (!sizes)
        return;
    for (int64_t i = 0; i < count; i++) {
        const int dimension =
            list ? blz_m_dimension(call, list[i]) : blz_m_dimension_at(call, (int)i + 1);
        sizes[i] = (double)blz_m_dim(&call->args[0], dimension);
    }
    return_sizes(call, count, sizes);
}

static void size(blz_m_call *call)
{
    if (call->count == 1)
        every_size(call);
    else
        chosen_sizes(call);
}

static double count_selected(blz_m_call *call, const blz_m_value *subscript)
{
    if (!blz_m_is_numeric(subscript) || subscript->type != BLZ_LOGICAL)
        return (double)blz_m_numel(subscript);

    blz_array *mask = blz_m_array(call, subscript);
    return blz_m_read(call, blz_m_reduce(call, BLZ_SUM, mask, BLZ_EVERY_DIMENSION));
}

/* Of the array, or of what the other arguments would index. */
static void count_elements(blz_m_call *call)
{
    const blz_m_value *x = &call->args[0];
    const int subscripts = call->count - 1;
    double count = subscripts > 0 ? 1 : (double)blz_m_numel(x);

    for (int d = 0; d < subscripts; d++) {
        const blz_m_value *subscript = &call->args[d + 1];
        count *= blz_m_is_text(subscript, ":") ? (double)blz_m_dim(x, d)
                                               : count_selected(call, subscript);
    }
    if (blz_m_is_text(&call->args[subscripts], ":")) {
        for (int d = subscripts; d < x->rank; d++)
            count *= (double)x->dims[d];
    }
    blz_m_return(call, blz_m_number_value(call, count));
}

static int64_t measured(const blz_m_value *x, measure which)
{
    int64_t longest = 0;

    switch (which) {
    case DIMENSIONS:
        return x->rank;
    case LENGTH:
        for (int d = 0; d < x->rank; d++)
            longest = blz_max(longest, x->dims[d]);
        return blz_m_numel(x) > 0 ? longest : 0;
    case ROWS:
        return x->dims[0];
    case COLUMNS:
        return x->dims[1];
    case ELEMENTS:
        return blz_m_numel(x);
    default:
        return blz_m_numel(x) * (int64_t)blz_type_size(x->type);
    }
}

static void take_measure(blz_m_call *call)
{
    const int64_t amount = measured(&call->args[0], (measure)call->function->variant);

    blz_m_return(call, blz_m_number_value(call, (double)amount));
}

static void has_form(blz_m_call *call)
{
    const blz_m_value *x = &call->args[0];
    const bool is_matrix = x->rank == 2;
    const bool answers[] = {[EMPTY] = blz_m_numel(x) == 0,
                            [SCALAR] = blz_m_numel(x) == 1,
                            [VECTOR] = blz_m_is_vector(x),
                            [ROW] = is_matrix && x->dims[0] == 1,
                            [COLUMN] = is_matrix && x->dims[1] == 1,
                            [MATRIX] = is_matrix,
                            [SQUARE] = is_matrix && x->dims[0] == x->dims[1]};

    blz_m_return(call, blz_m_truth_value(call, answers[call->function->variant]));
}

static void have_one_size(blz_m_call *call)
{
    bool equal = true;

    for (int i = 1; i < call->count && equal; i++)
        equal = blz_m_same_size(&call->args[0], &call->args[i]);
    blz_m_return(call, blz_m_truth_value(call, equal));
}

/* clang-format off */
const blz_m_function blz_m_size_functions[] = {
    /* name        run             dispatch   inputs results data variant help */
    {"size",       size,           BLZ_M_METHOD, 1, -1, BLZ_MAX_DIMS, 1, 0,
     "S = size (X)\nS = size (X, DIMS)\nS = size (X, DIM1, DIM2, ...)\n[M, N, ...] = size (...)"},
    {"numel",      count_elements, BLZ_M_METHOD, 1, -1, 1, 1, 0,
     "N = numel (X)\nN = numel (X, INDEX1, INDEX2, ...)"},
    {"ndims",      take_measure,   BLZ_M_METHOD, 1,  1, 1, 1, DIMENSIONS, "N = ndims (X)"},
    {"length",     take_measure,   BLZ_M_METHOD, 1,  1, 1, 1, LENGTH,     "N = length (X)"},
    {"rows",       take_measure,   BLZ_M_METHOD, 1,  1, 1, 1, ROWS,       "N = rows (X)"},
    {"columns",    take_measure,   BLZ_M_METHOD, 1,  1, 1, 1, COLUMNS,    "N = columns (X)"},
    {"nzmax",      take_measure,   BLZ_M_METHOD, 1,  1, 1, 1, ELEMENTS,   "N = nzmax (X)"},
    {"sizeof",     take_measure,   BLZ_M_METHOD, 1,  1, 1, 1, BYTES,      "BYTES = sizeof (X)"},
    {"height",     take_measure,   BLZ_M_OWN,    1,  1, 1, 1, ROWS,
     "N = height (X)\n\nThe number of rows."},
    {"width",      take_measure,   BLZ_M_OWN,    1,  1, 1, 1, COLUMNS,
     "N = width (X)\n\nThe number of columns."},
    {"isempty",    has_form,       BLZ_M_METHOD, 1,  1, 1, 1, EMPTY,      "TF = isempty (X)"},
    {"isscalar",   has_form,       BLZ_M_METHOD, 1,  1, 1, 1, SCALAR,     "TF = isscalar (X)"},
    {"isvector",   has_form,       BLZ_M_METHOD, 1,  1, 1, 1, VECTOR,     "TF = isvector (X)"},
    {"isrow",      has_form,       BLZ_M_METHOD, 1,  1, 1, 1, ROW,        "TF = isrow (X)"},
    {"iscolumn",   has_form,       BLZ_M_METHOD, 1,  1, 1, 1, COLUMN,     "TF = iscolumn (X)"},
    {"ismatrix",   has_form,       BLZ_M_METHOD, 1,  1, 1, 1, MATRIX,     "TF = ismatrix (X)"},
    {"issquare",   has_form,       BLZ_M_METHOD, 1,  1, 1, 1, SQUARE,     "TF = issquare (X)"},
    {"size_equal", have_one_size,  BLZ_M_METHOD, 1, -1, 1, 0, 0, "TF = size_equal (A, B, ...)"},
    {0}};
/* clang-format on */
