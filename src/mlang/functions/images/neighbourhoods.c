/* The least, the greatest and the median of each element's neighbours. */
#include "mlang/functions/elementwise/formulas.h"
#include "mlang/functions/filtering/steps.h"
#include "mlang/functions/images/steps.h"
#include "ops/filter/rank.h"
#include "ops/recipe.h"

enum { MOST_NEIGHBOURS = 1 << 24, MOST_UNSEPARATED = 25 };

typedef struct {
    blz_shape shape;
    const double *members; /* NULL if every element is one */
    const double *heights; /* NULL if all are 0 */
} neighbourhood;

static blz_array *real_image(blz_m_call *call)
{
    if (blz_is_complex(call->args[0].type))
        blz_m_fail(call, BLZ_ERR_TYPE, "the image must be real");
    return blz_m_array(call, &call->args[0]);
}

static neighbourhood read_mask(blz_m_call *call, const blz_m_value *mask)
{
    neighbourhood out = {.shape = {2, {0, 0}}};
    const double *members = blz_m_numbers(call, mask, "the neighbourhood");

    if (!members || !blz_m_check(call, blz_shape_make(mask->rank, mask->dims, &out.shape)))
        return out;
    for (int64_t i = 0; i < blz_m_numel(mask); i++) {
        if (members[i] == 0)
            out.members = members;
        else if (members[i] != 1)
            blz_m_fail(call, BLZ_ERR_ARGUMENT, "the neighbourhood must have only zeros and ones");
    }
    return out;
}

/* An adapter describes a strel object as a cell of its mask and its heights. */
static neighbourhood read_element(blz_m_call *call, const blz_m_value *element)
{
    if (element->kind == BLZ_M_OTHER)
        blz_m_unsupported(call, "for this kind of structuring element");
    if (element->kind != BLZ_M_CELL || blz_m_numel(element) != 2)
        return read_mask(call, element);

    neighbourhood out = read_mask(call, &element->fields[0]);
    const double *heights = blz_m_numbers(call, &element->fields[1], "the heights");
    if (!blz_m_same_size(&element->fields[0], &element->fields[1]))
        blz_m_fail(call, BLZ_ERR_SIZE, "there must be a height for each neighbour");
    for (int64_t i = 0; blz_m_ok(call) && i < blz_m_numel(&element->fields[1]); i++)
        out.heights = heights[i] != 0 ? heights : out.heights;
    return out;
}

/* The heights, and -Inf where there is no member. */
static blz_array *weights_of(blz_m_call *call, const neighbourhood *element, blz_type precision)
{
    const int64_t count = blz_shape_numel(&element->shape);
    double *weights = blz_m_allocate(call, (size_t)count, sizeof *weights);
    blz_array *made;

    for (int64_t i = 0; weights && i < count; i++) {
        const bool is_member = !element->members || element->members[i] != 0;
        weights[i] = !is_member ? -INFINITY : element->heights ? element->heights[i] : 0;
    }
    blz_array *array = BLZ_M_STEP(call, blz_upload(call->device, BLZ_DOUBLE, element->shape.rank,
                                                   element->shape.dims, weights, &made));
    return blz_m_convert(call, array, precision);
}

/* An element of even size has its origin before the middle, and so after it once it is turned. */
static blz_array *dilated(blz_m_call *call, blz_array *x, blz_array *weights,
                          blz_convolution_part part, bool turns)
{
    blz_array *made;

    weights = turns ? blz_m_turned(call, weights) : weights;
    if (!blz_m_ok(call))
        return NULL;

    blz_box box = blz_box_of(x, weights, part);
    for (int d = 0; d < box.shape.rank && part == BLZ_CONVOLVE_SAME && !turns; d++)
        box.start[d] = (blz_m_size_of(weights, d) - 1) / 2;
    return BLZ_M_STEP(call, blz_convolve_box(x, weights, BLZ_GREATEST_TERM, &box, &made));
}

/* The variant is whether it erodes, which is to dilate the negative by the turned element. A large
 * box goes one dimension at a time. */
static void dilate_or_erode(blz_m_call *call)
{
    const bool erodes = call->function->variant;
    const blz_type type = call->args[0].type;
    const blz_type precision =
        type == BLZ_SINGLE || blz_type_size(type) < sizeof(float) ? BLZ_SINGLE : BLZ_DOUBLE;
    const blz_convolution_part part = blz_m_part_at(call, 2, BLZ_CONVOLVE_SAME);
    const neighbourhood element = read_element(call, &call->args[1]);
    const bool separates =
        !element.members && !element.heights && blz_shape_numel(&element.shape) > MOST_UNSEPARATED;

    if (blz_is_wide_integer(type))
        blz_m_unsupported(call, "for 64-bit integers");

    blz_array *x = blz_m_convert(call, real_image(call), precision);
    x = erodes ? blz_m_unary(call, "uminus", x) : x;
    for (int d = 0; d < element.shape.rank && separates; d++) {
        blz_array *zeros =
            blz_m_filled(call, precision, &(blz_shape){1, {element.shape.dims[d]}}, 0);

        if (element.shape.dims[d] > 1)
            x = dilated(call, x, blz_m_lay_along(call, zeros, d), part, erodes);
    }
    if (!separates)
        x = dilated(call, x, weights_of(call, &element, precision), part, erodes);
    x = erodes ? minus(call, blz_m_scalar(call, 0), x) : x;
    blz_m_return_array(call, blz_m_as_image(call, x, type));
}

/* Sizes, or else a mask. */
static neighbourhood read_window(blz_m_call *call, const blz_m_value *value, int rank)
{
    neighbourhood out = {.shape = {.rank = rank}};

    if (value->type == BLZ_LOGICAL || blz_m_numel(value) != rank)
        return read_mask(call, value);
    blz_m_sizes(call, 1, value, &out.shape);
    return out;
}

/* The members' positions in `padded`, from the window's first element. Gives their number. */
static int64_t list_offsets(const neighbourhood *window, const blz_array *padded, int64_t *offsets)
{
    int64_t count = 0;
    int64_t stride = 1;
    blz_map map;

    blz_map_start(&map, 0);
    for (int d = 0; d < window->shape.rank; d++) {
        blz_map_add(&map, window->shape.dims[d], stride);
        stride *= blz_m_size_of(padded, d);
    }
    for (int64_t i = 0; i < blz_shape_numel(&window->shape); i++) {
        if (!window->members || window->members[i] != 0)
            offsets[count++] = blz_map_position(&map, i);
    }
    return count;
}

/* Of an even number of whole numbers, the median loses its fraction. */
static blz_array *median_of_windows(blz_m_call *call, blz_array *x, const neighbourhood *window,
                                    blz_m_boundary boundary)
{
    blz_array *padded = blz_m_with_margins(call, x, &window->shape, boundary, false);
    const blz_shape shape = blz_m_shape_of(padded);
    int64_t *offsets =
        blz_m_allocate(call, (size_t)blz_shape_numel(&window->shape), sizeof *offsets);
    const int64_t count = offsets ? list_offsets(window, padded, offsets) : 0;
    blz_array *made;

    if (count == 0)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the neighbourhood is empty");
    if (!blz_m_ok(call) || blz_array_numel(x) == 0)
        return x;

    blz_array *corners = BLZ_M_STEP(call, blz_element_positions(call->device, &shape, &made));
    for (int d = 0; d < window->shape.rank; d++)
        corners = blz_m_slice(call, corners, d, 0, 1, blz_m_size_of(x, d));

    blz_array *upper =
        BLZ_M_STEP(call, blz_ranked_neighbour(padded, corners, count, offsets, count / 2, &made));
    if (count % 2 == 1)
        return upper;

    blz_array *lower = BLZ_M_STEP(
        call, blz_ranked_neighbour(padded, corners, count, offsets, count / 2 - 1, &made));
    blz_array *mean = plus(call, scaled(call, blz_m_floating(call, lower), 0.5),
                           scaled(call, blz_m_floating(call, upper), 0.5));
    return blz_is_float(blz_m_type_of(x)) ? mean : blz_m_unary(call, "fix", mean);
}

/* The variant is the number of dimensions. */
static void filter_by_median(blz_m_call *call)
{
    const int rank = call->function->variant;
    const blz_type type = call->args[0].type;
    neighbourhood window = {.shape = {rank, {3, 3, 3}}};
    blz_m_boundary boundary = {rank == 3 ? BLZ_M_FLIP : BLZ_M_CONSTANT, NULL};
    blz_array *x = real_image(call);

    blz_m_spell_out_image_options(call);
    for (int i = 1; i < call->count; i++) {
        const blz_m_value *option = &call->args[i];

        if (blz_m_is_text(option, "indexed"))
            boundary = (blz_m_boundary){BLZ_M_CONSTANT, blz_m_scalar(call, type == BLZ_DOUBLE)};
        else if (blz_m_is_numeric(option) &&
                 (blz_m_numel(option) != 1 || option->type == BLZ_LOGICAL))
            window = read_window(call, option, rank);
        else if (!blz_m_read_boundary(call, option, &boundary))
            blz_m_fail(call, BLZ_ERR_ARGUMENT,
                       "the padding must be 'zeros', 'symmetric', 'replicate' or 'indexed'");
    }
    if (blz_m_ok(call) && blz_shape_numel(&window.shape) > MOST_NEIGHBOURS)
        blz_m_fail(call, BLZ_ERR_LIMIT, "a neighbourhood may have %d elements", MOST_NEIGHBOURS);
    if (!blz_m_ok(call))
        return;

    x = type == BLZ_LOGICAL ? blz_m_convert(call, x, BLZ_UINT8) : x;
    blz_m_return_array(call,
                       blz_m_as_image(call, median_of_windows(call, x, &window, boundary), type));
}

/* clang-format off */
const blz_m_function blz_m_neighbourhood_functions[] = {
    {"imdilate", dilate_or_erode, BLZ_M_METHOD, 2, 3, 1, 1, false,
     "J = imdilate (I, SE)\nJ = imdilate (I, SE, SHAPE)\n\n"
     "The greatest of the neighbours that SE, a mask or a strel object, carries to\n"
     "each element. SHAPE is 'same' (the default), 'full' or 'valid'."},
    {"imerode", dilate_or_erode, BLZ_M_METHOD, 2, 3, 1, 1, true,
     "J = imerode (I, SE)\nJ = imerode (I, SE, SHAPE)\n\n"
     "The least of the neighbours that SE covers; see imdilate."},
    {"medfilt2", filter_by_median, BLZ_M_METHOD, 1, 3, 1, 1, 2,
     "J = medfilt2 (I)\nJ = medfilt2 (I, [M, N], BOUNDARY)\nJ = medfilt2 (I, MASK, BOUNDARY)\n\n"
     "The median of each element's neighbours in its plane, by default 3x3.\n"
     "BOUNDARY is as for padarray."},
    {"medfilt3", filter_by_median, BLZ_M_METHOD, 1, 3, 1, 1, 3,
     "J = medfilt3 (I)\nJ = medfilt3 (I, [M, N, P], BOUNDARY)\n\n"
     "As medfilt2, in three dimensions. The default boundary is 'symmetric'."},
    {0}};
/* clang-format on */
