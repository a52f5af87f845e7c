/* What the functions on sparse matrices are written with. */
#ifndef BLZ_MLANG_FUNCTIONS_SPARSE_STEPS_H
#define BLZ_MLANG_FUNCTIONS_SPARSE_STEPS_H

#include "blazer/sparse.h"
#include "mlang/call.h"

/* Stands in for a row of another group. The row's `variant` is not its own. */
typedef struct {
    const char *name;
    void (*run)(blz_m_call *call, int variant);
    int variant;
    bool takes_dense_first; /* otherwise the first argument is a sparse matrix on the device */
} blz_m_sparse_version;

/* Each ends in one with no name. */
extern const blz_m_sparse_version blz_m_sparse_arithmetic[];
extern const blz_m_sparse_version blz_m_sparse_conversions[];
extern const blz_m_sparse_version blz_m_sparse_parts[];
extern const blz_m_sparse_version blz_m_sparse_questions[];
extern const blz_m_sparse_version blz_m_sparse_shapes[];
extern const blz_m_sparse_version blz_m_sparse_totals[];

static inline bool blz_m_is_sparse(const blz_m_value *value)
{
    return value->kind == BLZ_M_SPARSE ||
           (value->kind == BLZ_M_DEVICE && blz_array_is_sparse(value->array));
}

/* The value on the call's device: as it is, dense, or sparse. */
blz_array *blz_m_matrix(blz_m_call *call, const blz_m_value *value);
blz_array *blz_m_dense(blz_m_call *call, blz_array *x);
blz_array *blz_m_sparse(blz_m_call *call, blz_array *x);
/* Runs the call's own row, with every sparse argument made dense. */
void blz_m_run_on_dense(blz_m_call *call);
/* arithmetic.c. For a function of the op table, with one or two arguments. */
void blz_m_run_sparse_elementwise(blz_m_call *call);
/* The call's own function, on another first argument. */
blz_array *blz_m_apply_to(blz_m_call *call, blz_array *first);

/* These three take sparse and dense operands alike. */
blz_array *blz_m_any_binary(blz_m_call *call, const char *function, blz_array *a, blz_array *b);
blz_array *blz_m_any_cast(blz_m_call *call, blz_array *x, blz_type class_type);
blz_array *blz_m_any_transposed(blz_m_call *call, blz_array *x, bool conjugate);
/* One at least is sparse. */
blz_array *blz_m_sparse_product(blz_m_call *call, blz_array *a, blz_array *b);

/* Columns. Subscripts are doubles, and count from 0. */
typedef struct {
    blz_array *rows, *columns, *values;
} blz_m_entries;

/* In the order of storage, which blz_m_with_values expects; or else column by column. */
blz_m_entries blz_m_entries_of(blz_m_call *call, blz_array *a, bool by_columns);
blz_m_entries blz_m_entries_at(blz_m_call *call, blz_m_entries entries, blz_array *positions);
blz_m_entries blz_m_entries_where(blz_m_call *call, blz_m_entries entries, blz_array *condition);
/* Their positions in a matrix of that size, which doubles must be able to count; and back. */
blz_array *blz_m_entry_positions(blz_m_call *call, blz_m_entries entries, const int64_t *dims);
blz_m_entries blz_m_entries_from_positions(blz_m_call *call, blz_array *positions,
                                           blz_array *values, int64_t rows);

/* Values for one place are summed. Any of the three may be a scalar. */
blz_array *blz_m_from_entries(blz_m_call *call, int64_t rows, int64_t columns,
                              blz_m_entries entries);
/* One value for each entry, or one for all. */
blz_array *blz_m_with_values(blz_m_call *call, blz_array *a, blz_array *values);
/* Has `value`, in the type, all along its diagonal. */
blz_array *blz_m_sparse_diagonal(blz_m_call *call, blz_type type, const blz_shape *shape,
                                 double value);
blz_array *blz_m_typed_scalar(blz_m_call *call, blz_type type, double value);
/* shapes.c. The size must hold as many elements. */
blz_array *blz_m_sparse_reshaped(blz_m_call *call, blz_array *a, int64_t rows, int64_t columns);

#endif
