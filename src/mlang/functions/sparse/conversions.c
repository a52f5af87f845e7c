/* Sparse matrices to the device and to other classes, and their nonzero elements. */
#include "mlang/functions/creation/construction.h"
#include "mlang/functions/sparse/steps.h"

static void to_device(blz_m_call *call, int variant)
{
    (void)variant;
    if (blz_m_is_sparse(&call->args[0]))
        blz_m_return_array(call, blz_m_matrix(call, &call->args[0]));
    else
        call->function->run(call);
}

static void convert(blz_m_call *call, int type)
{
    blz_m_return_array(call, blz_m_any_cast(call, call->args[0].array, (blz_type)type));
}

/* A prototype gives its sparseness too. */
static void cast(blz_m_call *call, int variant)
{
    const blz_m_value *last = &call->args[call->count - 1];
    const bool is_like = call->count == 3 && blz_m_is_text(&call->args[1], "like");
    blz_type type;

    (void)variant;
    if (is_like && last->kind == BLZ_M_DEVICE) {
        blz_array *x = blz_m_matrix(call, &call->args[0]);
        x = blz_m_is_sparse(last) ? blz_m_sparse(call, blz_m_any_cast(call, x, last->type))
                                  : blz_m_convert(call, blz_m_dense(call, x), last->type);
        blz_m_return_array(call, x);
    } else if (is_like) {
        call->outcome = BLZ_M_ON_HOST;
    } else if (call->count == 2 && blz_m_find_class(last, &type)) {
        blz_m_return_array(call, blz_m_any_cast(call, blz_m_matrix(call, &call->args[0]), type));
    } else {
        blz_m_unsupported(call, "for sparse matrices");
    }
}

typedef enum { ZEROS, FALSE_VALUES, IDENTITY } construction;

static void construct_like(blz_m_call *call, int which)
{
    const bool is_like = call->count > 1 && blz_m_is_text(&call->args[call->count - 2], "like") &&
                         blz_array_is_sparse(call->args[call->count - 1].array);
    blz_m_construction wanted = {.type = BLZ_DOUBLE};

    if (!is_like) {
        blz_m_run_on_dense(call);
    } else if (blz_m_read_construction(call, 0, &wanted)) {
        const blz_type type = which == FALSE_VALUES ? BLZ_LOGICAL : wanted.type;
        blz_m_return_array(call,
                           blz_m_sparse_diagonal(call, type, &wanted.shape, which == IDENTITY));
    }
}

/* A row gives a row, and a scalar or [] gives [] if it has no nonzero. */
static void return_as_found(blz_m_call *call, blz_array *column)
{
    const blz_m_value *a = &call->args[0];
    const int64_t count = blz_array_numel(column);

    if (blz_m_numel(a) == 1 || blz_m_is_placeholder(a))
        blz_m_return_array(call, blz_m_reshape(call, column, 2, (const int64_t[]){count, count}));
    else
        blz_m_return_array(call, blz_m_lay_along(call, column, a->dims[0] == 1));
}

static void find(blz_m_call *call, int variant)
{
    const blz_m_value *a = &call->args[0];
    blz_m_entries found = blz_m_entries_of(call, a->array, true);

    (void)variant;
    if (call->count > 1) {
        const blz_shape shape = blz_m_shape_of(found.values);
        blz_array *chosen = blz_m_apply_to(call, blz_m_filled(call, BLZ_LOGICAL, &shape, 1));
        found = blz_m_entries_at(call, found, blz_m_with(call, "minus", chosen, 1));
    }
    if (call->wanted <= 1)
        found.rows = blz_m_entry_positions(call, found, a->dims);
    return_as_found(call, blz_m_with(call, "plus", found.rows, 1));
    if (call->wanted > 1)
        return_as_found(call, blz_m_with(call, "plus", found.columns, 1));
    if (call->wanted > 2)
        return_as_found(call, found.values);
}

static void nonzeros(blz_m_call *call, int variant)
{
    (void)variant;
    blz_m_return_array(call, blz_m_entries_of(call, call->args[0].array, true).values);
}

/* clang-format off */
const blz_m_sparse_version blz_m_sparse_conversions[] = {
    {"gpuArray", to_device,      0,            true},
    {"double",   convert,        BLZ_DOUBLE,   false},
    {"single",   convert,        BLZ_SINGLE,   false},
    {"cast",     cast,           0,            true},
    {"zeros",    construct_like, ZEROS,        true},
    {"false",    construct_like, FALSE_VALUES, true},
    {"eye",      construct_like, IDENTITY,     true},
    {"find",     find,           0,            false},
    {"nonzeros", nonzeros,       0,            false},
    {0}};
/* clang-format on */
