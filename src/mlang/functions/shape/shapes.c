/* Functions that change an array's dimensions, or their order. */
#include "mlang/call.h"

#include <inttypes.h>

static void transpose(blz_m_call *call)
{
    blz_array *made;
    blz_array *turned = blz_m_keep(call, blz_transpose(call->args[0].array, &made), &made);

    if (call->function->variant && blz_is_complex(call->args[0].type))
        turned = blz_m_unary(call, "conj", turned);
    blz_m_return_array(call, turned);
}

static int64_t read_size(blz_m_call *call, double size)
{
    if (size < 0)
        blz_m_fail(call, BLZ_ERR_SIZE, "a size cannot be negative (%g)", size);
    return blz_m_whole(call, size, "a size");
}

/* One size may be [], and is then whatever makes the number of elements agree. */
static void read_separate_sizes(blz_m_call *call, int64_t *dims)
{
    const int64_t numel = blz_m_numel(&call->args[0]);
    int unknown = -1;
    double known = 1;

    for (int d = 0; d < call->count - 1; d++) {
        const blz_m_value *size = &call->args[d + 1];
        if (blz_m_numel(size) != 0) {
            dims[d] = read_size(call, blz_m_number(call, size, "a size"));
            known *= (double)dims[d];
        } else if (unknown < 0) {
            unknown = d;
        } else {
            blz_m_fail(call, BLZ_ERR_SIZE, "only one size can be unknown");
        }
    }
    if (unknown < 0 || numel == 0 || !blz_m_ok(call))
        return;
    if (known == 0 || known > (double)numel || numel % (int64_t)known != 0)
        blz_m_fail(call, BLZ_ERR_SIZE,
                   "%" PRId64 " elements are not divisible by the known sizes' product, %.0f",
                   numel, known);
    else
        dims[unknown] = numel / (int64_t)known;
}

static void reshape(blz_m_call *call)
{
    const int64_t rank = call->count == 2 ? blz_m_numel(&call->args[1]) : call->count - 1;

    if (rank < 2 || rank > INT16_MAX)
        blz_m_fail(call, BLZ_ERR_SIZE, "the new size must have 2 to %d dimensions", BLZ_MAX_DIMS);
    int64_t *dims = blz_m_allocate(call, (size_t)rank, sizeof *dims);
    if (!dims)
        return;

    if (call->count == 2) {
        const double *sizes = blz_m_numbers(call, &call->args[1], "a size");
        for (int d = 0; sizes && d < rank; d++)
            dims[d] = read_size(call, sizes[d]);
    } else {
        read_separate_sizes(call, dims);
    }
    blz_m_return_array(call, blz_m_reshape(call, call->args[0].array, (int)rank, dims));
}

static void squeeze(blz_m_call *call)
{
    const blz_m_value *x = &call->args[0];
    int64_t dims[BLZ_MAX_DIMS];
    int rank = 0;

    for (int d = 0; d < x->rank; d++) {
        if (x->dims[d] != 1 || x->rank == 2)
            dims[rank++] = x->dims[d];
    }
    blz_m_return_array(call, blz_m_reshape(call, x->array, rank, dims));
}

static void permute(blz_m_call *call)
{
    const bool inverse = call->function->variant;
    const int64_t rank = blz_m_numel(&call->args[1]);
    int order[BLZ_MAX_DIMS];
    blz_array *made;

    if (rank > BLZ_MAX_DIMS)
        blz_m_fail(call, BLZ_ERR_LIMIT, "an array may have %d dimensions", BLZ_MAX_DIMS);
    const double *numbers = blz_m_numbers(call, &call->args[1], "the order");
    if (!numbers)
        return;

    for (int d = 0; d < BLZ_MAX_DIMS; d++)
        order[d] = -1;
    for (int d = 0; d < rank; d++) {
        const int named = blz_m_dimension(call, numbers[d]);
        if (named < rank)
            order[inverse ? named : d] = inverse ? d : named;
    }
    if (blz_m_ok(call))
        blz_m_return_array(
            call,
            blz_m_keep(call, blz_permute(call->args[0].array, (int)rank, order, &made), &made));
}

static blz_array *with_leading_ones(blz_m_call *call, const blz_m_value *x, int64_t count)
{
    int64_t dims[2 * BLZ_MAX_DIMS];

    if (blz_m_numel(x) == 1)
        return x->array;
    if (count > BLZ_MAX_DIMS) {
        blz_m_fail(call, BLZ_ERR_LIMIT, "an array may have %d dimensions", BLZ_MAX_DIMS);
        return NULL;
    }
    for (int d = 0; d < count + x->rank; d++)
        dims[d] = d < count ? 1 : x->dims[d - count];
    return blz_m_reshape(call, x->array, (int)count + x->rank, dims);
}

static void shift_dimensions(blz_m_call *call)
{
    const blz_m_value *x = &call->args[0];
    const int64_t shift = blz_m_whole_at(call, 1, blz_m_default_dimension(x), "the shift");
    int order[BLZ_MAX_DIMS];

    if (shift < 0) {
        blz_m_return_array(call, with_leading_ones(call, x, -shift));
    } else {
        for (int d = 0; d < x->rank; d++)
            order[d] = (int)((d + shift) % x->rank);
        blz_m_return_array(call, blz_m_permute(call, x->array, x->rank, order));
    }
    if (call->wanted > 1)
        blz_m_return(call, blz_m_number_value(call, (double)(shift < 0 ? shift : shift % x->rank)));
}

static void as_vector(blz_m_call *call)
{
    const int dimension = call->count > 1 ? blz_m_dimension_at(call, 1) : 0;

    blz_m_return_array(call, blz_m_lay_along(call, call->args[0].array, dimension));
}

/* clang-format off */
const blz_m_function blz_m_shape_functions[] = {
    /* name        run        dispatch   inputs results data variant help */
    {"transpose",  transpose, BLZ_M_METHOD, 1,  1, 1, 1, false, "Y = transpose (X)\nY = X.'"},
    {"ctranspose", transpose, BLZ_M_METHOD, 1,  1, 1, 1, true,  "Y = ctranspose (X)\nY = X'"},
    {"reshape",    reshape,   BLZ_M_METHOD, 2, -1, 1, 1, 0,
     "Y = reshape (X, SIZE)\nY = reshape (X, M, N, ...)\nY = reshape (X, ..., [], ...)"},
    {"squeeze",    squeeze,   BLZ_M_METHOD, 1,  1, 1, 1, 0,     "Y = squeeze (X)"},
    {"permute",    permute,   BLZ_M_METHOD, 2,  2, 1, 1, false, "Y = permute (X, ORDER)"},
    {"ipermute",   permute,   BLZ_M_METHOD, 2,  2, 1, 1, true,  "Y = ipermute (X, ORDER)"},
    {"shiftdim",   shift_dimensions, BLZ_M_METHOD, 1, 2, 2, 1, 0,
     "Y = shiftdim (X, N)\n[Y, N] = shiftdim (X)"},
    {"vec",        as_vector, BLZ_M_METHOD, 1,  2, 1, 1, 0,     "V = vec (X)\nV = vec (X, DIM)"},
    {0}};
/* clang-format on */
