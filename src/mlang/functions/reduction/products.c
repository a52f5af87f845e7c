/* Products of vectors, and the trace. */
#include "mlang/functions/reduction/steps.h"

static bool are_two_vectors(const blz_m_call *call, const blz_array *a, const blz_array *b)
{
    return call->count == 2 && blz_m_is_row_or_column(a) && blz_m_is_row_or_column(b);
}

static void dot(blz_m_call *call)
{
    blz_array *a = blz_m_array(call, &call->args[0]);
    blz_array *b = blz_m_array(call, &call->args[1]);

    if (are_two_vectors(call, a, b)) {
        a = blz_m_flatten(call, a);
        b = blz_m_flatten(call, b);
    }
    blz_m_require_same_size(call, a, b);

    const blz_m_options along =
        blz_m_read_options(call, a, 2, call->count, BLZ_M_EMPTY_GIVES_SCALAR);
    blz_array *products = blz_m_binary(call, "times", blz_m_unary(call, "conj", a), b);
    blz_m_return_array(call, blz_m_reduce(call, BLZ_SUM, products, along.dimensions));
}

/* Component i of a, times component j of b. */
static blz_array *term(blz_m_call *call, blz_array *a, blz_array *b, int dimension, int i, int j)
{
    blz_array *first = blz_m_slice(call, a, dimension, i % 3, 1, 1);

    return blz_m_binary(call, "times", first, blz_m_slice(call, b, dimension, j % 3, 1, 1));
}

static int dimension_of_triples(blz_m_call *call, const blz_array *a)
{
    int dimension = 0;

    if (call->count > 2)
        dimension = blz_m_read_options(call, a, 2, call->count, 0).dimension;
    while (call->count == 2 && dimension < BLZ_MAX_DIMS && blz_m_size_of(a, dimension) != 3)
        dimension++;
    if (blz_m_size_of(a, dimension) != 3)
        blz_m_fail(call, BLZ_ERR_SIZE, "the vectors must have 3 elements");
    return dimension;
}

static void cross(blz_m_call *call)
{
    blz_array *a = blz_m_array(call, &call->args[0]);
    blz_array *b = blz_m_array(call, &call->args[1]);
    blz_array *components[3];

    if (are_two_vectors(call, a, b)) {
        const int along = blz_m_size_of(a, 1) > 1 || blz_m_size_of(b, 1) > 1;
        if (blz_m_count_of(a) == 2 || blz_m_count_of(b) == 2)
            blz_m_unsupported(call, "for vectors of 2 elements");
        a = blz_m_lay_along(call, a, along);
        b = blz_m_lay_along(call, b, along);
    }
    blz_m_require_same_size(call, a, b);

    const int dimension = dimension_of_triples(call, a);
    for (int i = 0; i < 3; i++) {
        blz_array *forward = term(call, a, b, dimension, i + 1, i + 2);
        blz_array *backward = term(call, a, b, dimension, i + 2, i + 1);
        components[i] = blz_m_binary(call, "minus", forward, backward);
    }
    blz_m_return_array(call, blz_m_join(call, dimension, 3, components));
}

static void trace(blz_m_call *call)
{
    const blz_m_value *x = &call->args[0];
    const int64_t order = x->dims[0];

    if (x->rank != 2 || x->dims[1] != order)
        blz_m_fail(call, BLZ_ERR_SIZE, "the matrix must be square, not %s",
                   blz_describe_dims(x->rank, x->dims).text);
    blz_array *diagonal = blz_m_slice(call, blz_m_flatten(call, x->array), 0, 0, order + 1, order);
    blz_m_return_array(call, blz_m_reduce(call, BLZ_SUM, diagonal, BLZ_EVERY_DIMENSION));
}

/* clang-format off */
const blz_m_function blz_m_product_functions[] = {
    {"dot",   dot,   BLZ_M_METHOD, 2, 3, 1, 2, 0, "C = dot (A, B)\nC = dot (A, B, DIM)"},
    {"cross", cross, BLZ_M_METHOD, 2, 3, 1, 2, 0, "C = cross (A, B)\nC = cross (A, B, DIM)"},
    {"trace", trace, BLZ_M_METHOD, 1, 1, 1, 1, 0, "T = trace (A)"},
    {0}};
/* clang-format on */
