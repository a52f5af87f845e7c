/* Questions about a sparse matrix's storage, values and structure. */
#include "base/numbers.h"
#include "mlang/functions/query/values.h"
#include "mlang/functions/sparse/steps.h"
#include "ops/sparse/entries.h"

typedef enum { COUNT, ROOM, BYTES } measure;

/* As for a dense array, the count is on the device. */
static void take_measure(blz_m_call *call, int which)
{
    const blz_array *a = call->args[0].array;
    const int64_t count = blz_sparse_count(a);

    if (which == COUNT)
        blz_m_return_array(call, blz_m_scalar(call, (double)count));
    else
        blz_m_return(call, blz_m_number_value(call, which == ROOM ? (double)blz_max(count, 1)
                                                                  : (double)blz_sparse_bytes(a)));
}

static bool are_equal(blz_m_call *call, blz_array *a, blz_array *b)
{
    if (!blz_array_is_sparse(a) || !blz_array_is_sparse(b))
        return blz_m_all_hold(call,
                              blz_m_binary(call, "eq", blz_m_dense(call, a), blz_m_dense(call, b)));
    return blz_sparse_count(a) == blz_sparse_count(b) &&
           blz_sparse_count(blz_m_any_binary(call, "ne", a, b)) == 0;
}

static void all_equal(blz_m_call *call, int variant)
{
    const blz_m_value *first = &call->args[0];
    bool equal = true;

    (void)variant;
    for (int i = 0; i < call->count; i++) {
        if (!blz_m_is_numeric(&call->args[i]) && !blz_m_is_sparse(&call->args[i])) {
            call->outcome = BLZ_M_ON_HOST;
            return;
        }
    }
    for (int i = 1; i < call->count && equal; i++)
        equal = blz_m_same_size(first, &call->args[i]) &&
                are_equal(call, blz_m_matrix(call, first), blz_m_matrix(call, &call->args[i]));
    blz_m_return(call, blz_m_truth_value(call, equal));
}

static void is_symmetric(blz_m_call *call, int conjugates)
{
    const blz_m_value *a = &call->args[0];

    if (call->count > 1)
        blz_m_unsupported(call, "with options for sparse matrices");
    const bool mirrors =
        a->dims[0] == a->dims[1] &&
        are_equal(call, a->array, blz_m_any_transposed(call, a->array, conjugates));
    blz_m_return(call, blz_m_truth_value(call, mirrors));
}

typedef enum { DIAGONAL, LOWER, UPPER } structure;

static void has_structure(blz_m_call *call, int which)
{
    static const char *const comparisons[] = {[DIAGONAL] = "eq", [LOWER] = "ge", [UPPER] = "le"};
    const blz_m_entries entries = blz_m_entries_of(call, call->args[0].array, false);
    blz_array *fits = blz_m_binary(call, comparisons[which], entries.rows, entries.columns);

    blz_m_return(call, blz_m_truth_value(call, blz_m_all_hold(call, fits)));
}

/* clang-format off */
const blz_m_sparse_version blz_m_sparse_questions[] = {
    {"nnz",         take_measure,  COUNT,    false},
    {"nzmax",       take_measure,  ROOM,     false},
    {"sizeof",      take_measure,  BYTES,    false},
    {"isequal",     all_equal,     0,        true},
    {"issymmetric", is_symmetric,  false,    false},
    {"ishermitian", is_symmetric,  true,     false},
    {"isdiag",      has_structure, DIAGONAL, false},
    {"istril",      has_structure, LOWER,    false},
    {"istriu",      has_structure, UPPER,    false},
    {0}};
/* clang-format on */
