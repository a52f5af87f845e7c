/* Functions that rearrange or join arrays. */
#include "mlang/call.h"

#include <inttypes.h>

enum { GIVEN_DIMENSION = -1 };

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

static void repeat(blz_m_call *call)
{
    blz_shape copies;
    blz_array *made;

    for (int i = 1; i < call->count && call->count > 2; i++) {
        if (blz_m_numel(&call->args[i]) != 1)
            blz_m_unsupported(call, "for several vectors of counts");
    }
    blz_m_sizes(call, call->count - 1, call->args + 1, &copies);
    if (blz_m_ok(call))
        blz_m_return_array(
            call, blz_m_keep(call, blz_repeat(call->args[0].array, copies.rank, copies.dims, &made),
                             &made));
}

static bool fits_beside(const blz_m_value *part, const blz_m_value *other, int dimension)
{
    for (int d = 0; d < part->rank || d < other->rank; d++) {
        if (d != dimension && blz_m_dim(part, d) != blz_m_dim(other, d))
            return false;
    }
    return true;
}

/* The first part with elements; failing that, the first that is not []. */
static const blz_m_value *leading_part(int count, const blz_m_value *parts)
{
    const blz_m_value *leader = parts;

    for (int i = 0; i < count; i++) {
        if (blz_m_numel(&parts[i]) > 0)
            return &parts[i];
        if (blz_m_is_placeholder(leader))
            leader = &parts[i];
    }
    return leader;
}

/* An empty part that does not fit is given a shape that does, so that its class still counts. */
static blz_array *part_to_join(blz_m_call *call, const blz_m_value *part, const blz_m_value *leader,
                               int dimension)
{
    blz_array *array = blz_m_array(call, part);
    const bool is_blank = part->rank == 2 && part->dims[0] + part->dims[1] <= 1;
    int64_t dims[BLZ_MAX_DIMS];

    if (!is_blank || dimension >= BLZ_MAX_DIMS || fits_beside(part, leader, dimension))
        return array;
    for (int d = 0; d < BLZ_MAX_DIMS; d++)
        dims[d] = d == dimension ? 0 : blz_m_dim(leader, d);
    return blz_m_reshape(call, array, BLZ_MAX_DIMS, dims);
}

static void concatenate(blz_m_call *call)
{
    const int first = call->function->variant == GIVEN_DIMENSION;
    const int count = call->count - first;
    const blz_m_value *parts = call->args + first;
    bool any_on_device = false;
    bool all_numeric = true;
    blz_array *made;

    for (int i = 0; i < count; i++) {
        any_on_device |= parts[i].kind == BLZ_M_DEVICE;
        all_numeric &= blz_m_is_numeric(&parts[i]);
    }
    if (!any_on_device || !all_numeric) {
        call->outcome = BLZ_M_ON_HOST;
        return;
    }

    const int dimension =
        first ? blz_m_dimension(call, blz_m_number(call, call->args, "the dimension"))
              : call->function->variant;
    const blz_m_value *leader = leading_part(count, parts);
    blz_array **arrays = blz_m_allocate(call, (size_t)count, sizeof(blz_array *));
    for (int i = 0; arrays && i < count; i++)
        arrays[i] = part_to_join(call, &parts[i], leader, dimension);
    if (blz_m_ok(call))
        blz_m_return_array(
            call, blz_m_keep(call, blz_concatenate(dimension, count, arrays, &made), &made));
}

static void unchanged(blz_m_call *call)
{
    blz_m_return_array(call, call->args[0].array);
}

/* clang-format off */
const blz_m_function blz_m_shape_functions[] = {
    /* name       run          dispatch      inputs results data variant     help */
    {"transpose",  transpose,   BLZ_M_METHOD, 1,  1, 1, 1, false,           NULL},
    {"ctranspose", transpose,   BLZ_M_METHOD, 1,  1, 1, 1, true,            NULL},
    {"reshape",    reshape,     BLZ_M_METHOD, 2, -1, 1, 1, 0,               NULL},
    {"squeeze",    squeeze,     BLZ_M_METHOD, 1,  1, 1, 1, 0,               NULL},
    {"permute",    permute,     BLZ_M_METHOD, 2,  2, 1, 1, false,           NULL},
    {"ipermute",   permute,     BLZ_M_METHOD, 2,  2, 1, 1, true,            NULL},
    {"repmat",     repeat,      BLZ_M_METHOD, 2, -1, 1, 1, 0,               NULL},
    {"vertcat",    concatenate, BLZ_M_METHOD, 1, -1, 1, 0, 0,               NULL},
    {"horzcat",    concatenate, BLZ_M_METHOD, 1, -1, 1, 0, 1,               NULL},
    {"cat",        concatenate, BLZ_M_METHOD, 1, -1, 1, 0, GIVEN_DIMENSION, NULL},
    {"full",       unchanged,   BLZ_M_METHOD, 1,  1, 1, 1, 0,               NULL},
    {0}};
/* clang-format on */
