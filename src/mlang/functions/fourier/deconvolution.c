/* The arguments and results of deconvlucy. */
#include "mlang/functions/fourier/richardson_lucy.h"

#include <math.h>

enum { IMAGE, PSF, STEPS, DAMPING, WEIGHT, READOUT, SUBSAMPLING };
enum { DEFAULT_STEPS = 10, SAVED_ITEMS = 4 };

static bool is_given(const blz_m_call *call, int index)
{
    return index < call->count && blz_m_numel(&call->args[index]) > 0;
}

static blz_array *real_array(blz_m_call *call, const blz_m_value *value, const char *what)
{
    if (!blz_m_is_numeric(value) || blz_is_complex(value->type))
        blz_m_fail(call, BLZ_ERR_TYPE, "%s must be real and numeric", what);
    return blz_m_array(call, value);
}

static blz_array *read_image(blz_m_call *call, const blz_m_value *image)
{
    blz_array *x = real_array(call, image, "the image");
    const blz_type type = blz_m_type_of(x);
    const blz_m_value argument = blz_m_argument(x);

    if (blz_is_integer(type) && type != BLZ_UINT8 && type != BLZ_UINT16 && type != BLZ_INT16)
        blz_m_fail(call, BLZ_ERR_TYPE, "the image cannot be of class %s", blz_type_name(type));
    if (blz_m_numel(image) == 0)
        blz_m_fail(call, BLZ_ERR_SIZE, "the image must not be empty");
    return blz_is_float(type) ? x : blz_m_apply(call, "im2double", 1, &argument);
}

static blz_array *in_class(blz_m_call *call, blz_array *x, blz_type type)
{
    const blz_m_value argument = blz_m_argument(x);

    if (!blz_is_integer(type))
        return x;
    if (type == BLZ_INT16)
        return blz_m_apply(call, "im2int16", 1, &argument);
    return blz_m_apply(call, type == BLZ_UINT8 ? "im2uint8" : "im2uint16", 1, &argument);
}

/* A value for each pixel, or one that expands to that. */
static blz_array *read_map(blz_m_call *call, int index, const blz_array *image, const char *what)
{
    const blz_m_value *map = &call->args[index];

    for (int d = 0; d < map->rank; d++) {
        if (map->dims[d] != 1 && map->dims[d] != blz_m_size_of(image, d))
            blz_m_fail(call, BLZ_ERR_SIZE, "%s must be a scalar or have the image's size", what);
    }
    return blz_m_convert(call, real_array(call, map, what), blz_m_type_of(image));
}

/* A difference of levels. Those of an integer class count its steps from black to white. */
static blz_array *read_levels(blz_m_call *call, int index, const blz_array *image, const char *what)
{
    const blz_type type = call->args[index].type;
    blz_array *levels = read_map(call, index, image, what);

    if (!blz_m_ok(call) || !blz_is_integer(type))
        return levels;
    return blz_m_with(call, "rdivide", levels,
                      blz_integer_limit(type, INFINITY) - blz_integer_limit(type, -INFINITY));
}

static int64_t read_count(blz_m_call *call, int index, int64_t otherwise, const char *what)
{
    const int64_t count = is_given(call, index) ? blz_m_whole_at(call, index, 0, what) : otherwise;

    if (count < 1)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "%s must be 1 or more", what);
    return blz_m_ok(call) ? count : 1;
}

static bool has_any(blz_m_call *call, blz_array *x)
{
    blz_array *nonzero = blz_m_with(call, "ne", x, 0);

    return blz_m_read(call, blz_m_reduce(call, BLZ_ANY, nonzero, BLZ_EVERY_DIMENSION)) != 0;
}

static void check_psf(blz_m_call *call, const blz_m_blurred *b)
{
    double fine_pixels = 1;

    for (int d = 0; d < BLZ_MAX_DIMS; d++) {
        const double factor = blz_m_size_of(b->psf, d) > 1 ? (double)b->subsampling : 1;
        const double length = factor * (double)blz_m_size_of(b->image, d);
        if ((double)blz_m_size_of(b->psf, d) > length)
            blz_m_fail(call, BLZ_ERR_SIZE, "the PSF must not be larger than the image");
        fine_pixels *= length;
    }
    if (fine_pixels > (double)BLZ_MAX_ELEMENTS)
        blz_m_fail(call, BLZ_ERR_LIMIT, "the result would have too many elements");
    if (!has_any(call, b->psf))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the PSF must not be empty or all zeros");
}

static blz_m_blurred read_problem(blz_m_call *call, const blz_m_value *image)
{
    blz_m_blurred b = {.image = read_image(call, image)};
    const blz_type type = blz_m_type_of(b.image);
    const blz_shape one = {2, {1, 1}};

    b.psf = blz_m_convert(call, real_array(call, &call->args[PSF], "the PSF"), type);
    b.subsampling = read_count(call, SUBSAMPLING, 1, "the subsampling");
    b.weight = is_given(call, WEIGHT) ? read_map(call, WEIGHT, b.image, "the weight")
                                      : blz_m_filled(call, type, &one, 1);
    b.readout = is_given(call, READOUT) ? read_levels(call, READOUT, b.image, "the read-out noise")
                                        : blz_m_filled(call, type, &one, 0);
    if (is_given(call, DAMPING)) {
        blz_array *damping = read_levels(call, DAMPING, b.image, "the damping");
        b.damping = has_any(call, damping) ? damping : NULL;
    }
    check_psf(call, &b);
    return b;
}

/* An item of an earlier result, which must have so many elements for each of the estimate's. */
static blz_array *read_saved(blz_m_call *call, const blz_m_value *item, const blz_array *estimate,
                             int64_t columns)
{
    const blz_shape shape = blz_m_shape_of(estimate);
    const int64_t rows = blz_shape_numel(&shape);
    blz_array *x = real_array(call, item, "each item of the cell");

    if (blz_m_ok(call) && blz_m_numel(item) != rows * columns)
        blz_m_fail(call, BLZ_ERR_SIZE, "the cell is not an earlier result for this image");
    x = blz_m_convert(call, x, blz_m_type_of(estimate));
    return blz_m_reshape(call, x, 2, (int64_t[]){rows, columns});
}

static blz_array *column_as(blz_m_call *call, blz_array *x, int64_t column, const blz_shape *shape)
{
    return blz_m_reshape(call, blz_m_slice(call, x, 1, column, 1, 1), shape->rank, shape->dims);
}

static blz_m_restoration resumed(blz_m_call *call, const blz_m_value *items, const blz_array *start)
{
    const blz_shape shape = blz_m_shape_of(start);
    blz_array *estimate = column_as(call, read_saved(call, &items[1], start, 1), 0, &shape);
    blz_array *previous = column_as(call, read_saved(call, &items[2], start, 1), 0, &shape);
    blz_array *changes = read_saved(call, &items[3], start, 2);

    return (blz_m_restoration){estimate, previous, column_as(call, changes, 0, &shape),
                               column_as(call, changes, 1, &shape)};
}

static void return_saved(blz_m_call *call, const blz_m_value *image, const blz_m_restoration *state)
{
    blz_m_value *items = blz_m_allocate(call, SAVED_ITEMS, sizeof *items);
    blz_array *changes[] = {blz_m_flatten(call, state->change),
                            blz_m_flatten(call, state->earlier_change)};

    if (!items)
        return;
    items[0] = blz_m_argument(blz_m_array(call, image));
    items[1] = blz_m_argument(state->estimate);
    items[2] = blz_m_argument(state->previous);
    items[3] = blz_m_argument(blz_m_join(call, 1, 2, changes));
    blz_m_return(call, blz_m_cell_value(call, &(blz_shape){2, {1, SAVED_ITEMS}}, items));
}

static void deconvolve(blz_m_call *call)
{
    const blz_m_value *first = &call->args[IMAGE];
    const bool is_cell = first->kind == BLZ_M_CELL;
    const bool resumes = is_cell && blz_m_numel(first) == SAVED_ITEMS;

    if (is_cell && !resumes && blz_m_numel(first) != 1) {
        blz_m_fail(call, BLZ_ERR_SIZE, "a cell must hold the image alone, or be an earlier result");
        return;
    }

    const blz_m_value *image = is_cell ? &first->fields[0] : first;
    const int64_t steps = read_count(call, STEPS, DEFAULT_STEPS, "the number of iterations");
    const blz_m_blurred blurred = read_problem(call, image);
    if (!blz_m_ok(call))
        return;

    blz_m_restoration state = blz_m_start_restoration(call, &blurred);
    if (resumes)
        state = resumed(call, first->fields, state.estimate);
    blz_m_restore(call, &blurred, steps, &state);
    if (is_cell)
        return_saved(call, image, &state);
    else
        blz_m_return_array(call, in_class(call, state.estimate, image->type));
}

/* clang-format off */
const blz_m_function blz_m_deconvolution_functions[] = {
    {"deconvlucy", deconvolve, BLZ_M_METHOD, 2, 7, 1, 0, 0,
     "J = deconvlucy (I, PSF)\n"
     "J = deconvlucy (I, PSF, ITERATIONS, DAMPING, WEIGHT, READOUT, SUBSAMPLING)\n"
     "C = deconvlucy ({I}, PSF, ...)\nC = deconvlucy (C, PSF, ...)\n\n"
     "Deblurs an image by accelerated Richardson-Lucy iteration. Any option may be [] or left off. "
     "The cell C lets a later call go on; C{2} is the estimate."},
    {0}};
/* clang-format on */
