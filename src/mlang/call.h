/* What the table's functions are written with. The first failure stays in the call, and every
 * helper then does nothing, so a formula needs no checks. Arrays and memory belong to the call. */
#ifndef BLZ_MLANG_CALL_H
#define BLZ_MLANG_CALL_H

#include "base/error.h"
#include "graph/shape.h"
#include "kernel/type.h"
#include "mlang/mlang.h"

static inline bool blz_m_ok(const blz_m_call *call)
{
    return call->status == BLZ_OK;
}

static inline bool blz_m_check(blz_m_call *call, blz_status status)
{
    if (blz_m_ok(call))
        call->status = status;
    return blz_m_ok(call);
}

/* The message is prefixed with the function's name. */
void blz_m_fail(blz_m_call *call, blz_status status, const char *format, ...) BLZ_PRINTF(3, 4);
/* For a valid form with no device version: the call falls back to the host. */
void blz_m_unsupported(blz_m_call *call, const char *form);

/* Zeroed. */
void *blz_m_allocate(blz_m_call *call, size_t count, size_t size);
/* Takes over memory from malloc; NULL after a failure. */
void *blz_m_adopt(blz_m_call *call, void *memory);
/* Takes over *made, the result of the public call that gave `status`. */
blz_array *blz_m_keep(blz_m_call *call, blz_status status, blz_array *const *made);

/* For a public call that is given `&made` for its result. */
#define BLZ_M_STEP(call, expression) (blz_m_ok(call) ? blz_m_keep(call, expression, &made) : NULL)

/* The first result of another function of the table, which must be an array. */
blz_array *blz_m_apply(blz_m_call *call, const char *function, int count, const blz_m_value *args);
/* Describes an array as an argument of that; accepts NULL. */
blz_m_value blz_m_argument(blz_array *array);

/* ---- Results ---- */

void blz_m_return(blz_m_call *call, blz_m_value value);
void blz_m_return_array(blz_m_call *call, blz_array *array);
/* These copy what they are given. */
blz_m_value blz_m_row_value(blz_m_call *call, blz_type type, int64_t count, const void *data);
blz_m_value blz_m_number_value(blz_m_call *call, double number);
blz_m_value blz_m_truth_value(blz_m_call *call, bool truth);
blz_m_value blz_m_text_value(blz_m_call *call, const char *text);

typedef struct {
    const char *name;
    blz_m_value value;
} blz_m_field;

blz_m_value blz_m_struct_value(blz_m_call *call, int count, const blz_m_field *fields);
/* Keeps the pointer to the items, and copies the shape. */
blz_m_value blz_m_cell_value(blz_m_call *call, const blz_shape *shape, const blz_m_value *items);

/* ---- Arguments ---- */

int64_t blz_m_numel(const blz_m_value *value);
bool blz_m_is_numeric(const blz_m_value *value);
/* [] */
bool blz_m_is_placeholder(const blz_m_value *value);
/* Ignores case. */
bool blz_m_is_text(const blz_m_value *value, const char *text);
/* The real type that a class name stands for. */
bool blz_m_find_class(const blz_m_value *value, blz_type *out);

static inline int64_t blz_m_dim(const blz_m_value *value, int dimension)
{
    return dimension < value->rank ? value->dims[dimension] : 1;
}

/* A row or a column, of any length. */
static inline bool blz_m_is_vector(const blz_m_value *value)
{
    return value->rank == 2 && (value->dims[0] == 1 || value->dims[1] == 1);
}

bool blz_m_same_size(const blz_m_value *a, const blz_m_value *b);
/* The first whose size is not 1, or else 0. */
int blz_m_default_dimension(const blz_m_value *value);

/* The value on the call's device. */
blz_array *blz_m_array(blz_m_call *call, const blz_m_value *value);
/* A real parameter on the host, wherever it is; `what` names it in errors. */
const double *blz_m_numbers(blz_m_call *call, const blz_m_value *value, const char *what);
double blz_m_number(blz_m_call *call, const blz_m_value *value, const char *what);
/* Fails unless the number is whole. One beyond any array's size is clamped. */
int64_t blz_m_whole(blz_m_call *call, double number, const char *what);
/* A dimension's number, made zero-based. */
int blz_m_dimension(blz_m_call *call, double number);
/* The call's argument `index` as a whole number, or `otherwise` if there are not so many. */
int64_t blz_m_whole_at(blz_m_call *call, int index, int64_t otherwise, const char *what);
/* Likewise as a dimension; the default is that of the first argument. */
int blz_m_dimension_at(blz_m_call *call, int index);
/* The place of a text among `names`, which end in NULL. Fails, listing them, and gives 0. */
int blz_m_choice(blz_m_call *call, const blz_m_value *value, const char *const *names,
                 const char *what);
/* One vector of sizes, or several scalars; one scalar means a square. Negative sizes are 0. */
void blz_m_sizes(blz_m_call *call, int count, const blz_m_value *values, blz_shape *out);

/* ---- Operations ---- */

blz_array *blz_m_scalar(blz_m_call *call, double value);
blz_array *blz_m_filled(blz_m_call *call, blz_type type, const blz_shape *shape, double value);
blz_array *blz_m_range(blz_m_call *call, double start, double step, int64_t count);
blz_array *blz_m_unary(blz_m_call *call, const char *function, blz_array *x);
blz_array *blz_m_binary(blz_m_call *call, const char *function, blz_array *a, blz_array *b);
/* x `function` a number. */
blz_array *blz_m_with(blz_m_call *call, const char *function, blz_array *x, double number);
blz_array *blz_m_select(blz_m_call *call, blz_array *condition, blz_array *a, blz_array *b);
/* To a class: a complex array stays complex. */
blz_array *blz_m_convert(blz_m_call *call, blz_array *x, blz_type class_type);
/* Integers and logicals become doubles. */
blz_array *blz_m_floating(blz_m_call *call, blz_array *x);
blz_array *blz_m_reshape(blz_m_call *call, blz_array *x, int rank, const int64_t *dims);
blz_array *blz_m_reduce(blz_m_call *call, blz_reduction reduction, blz_array *x,
                        uint32_t dimensions);
/* Subscripts count from 1. */
blz_array *blz_m_assign(blz_m_call *call, blz_array *x, int count, const blz_subscript *subscripts,
                        blz_array *value);

/* ---- Operations along a dimension, counted from 0. Places and positions count from 0 too; they
 * are doubles where they are results, and of any real type where they are arguments. ---- */

/* Those of an array that is NULL, after a failure, are a double scalar's. */
blz_type blz_m_type_of(const blz_array *x);
blz_shape blz_m_shape_of(const blz_array *x);
int64_t blz_m_size_of(const blz_array *x, int dimension);

/* x(:) */
blz_array *blz_m_flatten(blz_m_call *call, blz_array *x);
/* The elements of x as a vector that lies along the dimension. */
blz_array *blz_m_lay_along(blz_m_call *call, blz_array *x, int dimension);
/* 0 to count - 1, laid along the dimension. */
blz_array *blz_m_places(blz_m_call *call, int dimension, int64_t count);
/* Each of x's dimensions is the shape's, or 1. */
blz_array *blz_m_expand(blz_m_call *call, blz_array *x, const blz_shape *shape);
blz_array *blz_m_permute(blz_m_call *call, blz_array *x, int rank, const int *order);
blz_array *blz_m_slice(blz_m_call *call, blz_array *x, int dimension, int64_t start, int64_t step,
                       int64_t count);
blz_array *blz_m_reversed(blz_m_call *call, blz_array *x, int dimension);
blz_array *blz_m_join(blz_m_call *call, int dimension, int count, blz_array *const *parts);
/* The next two fuse and check nothing: a position outside x gives a meaningless value. */
/* x at linear positions, in their shape. */
blz_array *blz_m_gather(blz_m_call *call, blz_array *x, blz_array *positions);
/* Each line of x along the dimension, at its line of `places`. Other dimensions of 1 expand. */
blz_array *blz_m_take(blz_m_call *call, blz_array *x, int dimension, blz_array *places);
/* Waits for an array of one real element. */
double blz_m_read(blz_m_call *call, blz_array *x);
/* A read stores what it computes of the arrays that the call holds. This one first lets go of all
 * that the call has made, so none of them, nor an array among its results, may be used again. */
double blz_m_read_answer(blz_m_call *call, blz_array *x);

/* Runs each named row of the op table that no other part lists. */
void blz_m_run_elementwise(blz_m_call *call);

/* Counts a fallback, and warns or fails as BLAZER_FALLBACK says, quoting the latest error. */
blz_status blz_m_announce_fallback(const char *name);

#endif
