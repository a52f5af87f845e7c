/* Padding images, and filtering them linearly. */
#include "mlang/functions/elementwise/formulas.h"
#include "mlang/functions/filtering/steps.h"
#include "mlang/functions/images/steps.h"

static void pad_array(blz_m_call *call)
{
    enum { PRE, POST, BOTH };
    static const char *const directions[] = {"pre", "post", "both", NULL};
    const int64_t count = blz_m_numel(&call->args[1]);
    const double *sizes = blz_m_numbers(call, &call->args[1], "the padding");
    blz_m_boundary boundary = {0};
    blz_array *x = call->args[0].array;
    int direction = BOTH;

    blz_m_spell_out_image_options(call);
    for (int i = 2; i < call->count; i++) {
        if (!blz_m_read_boundary(call, &call->args[i], &boundary))
            direction = blz_m_choice(call, &call->args[i], directions,
                                     "an option that is no scalar and no pattern");
    }
    if (count > BLZ_MAX_DIMS)
        blz_m_fail(call, BLZ_ERR_LIMIT, "an array may have %d dimensions", BLZ_MAX_DIMS);
    for (int d = 0; d < count && blz_m_ok(call); d++) {
        const int64_t size = blz_m_whole(call, sizes[d], "the padding");
        const int64_t length = blz_m_size_of(x, d) + (direction == BOTH ? 2 * size : size);

        if (size < 0)
            blz_m_fail(call, BLZ_ERR_ARGUMENT, "the padding cannot be negative");
        x = blz_m_image_stretch(call, x, d, direction == POST ? 0 : -size, length, boundary);
    }
    blz_m_return_array(call, x);
}

/* In the image's precision, which is double for whole numbers. */
static blz_array *convolved(blz_m_call *call, blz_array *image, blz_array *kernel,
                            blz_m_boundary boundary, bool is_full)
{
    const blz_shape window = blz_m_shape_of(kernel);
    blz_array *x = blz_m_floating(call, image);

    kernel = blz_m_convert(call, kernel, blz_real_type(blz_m_type_of(x)));
    if (boundary.pattern == BLZ_M_CONSTANT && !boundary.fill)
        return blz_m_convolve(call, x, kernel, is_full ? BLZ_CONVOLVE_FULL : BLZ_CONVOLVE_SAME);
    x = blz_m_with_margins(call, x, &window, boundary, is_full);
    return blz_m_convolve(call, x, kernel, BLZ_CONVOLVE_VALID);
}

static void filter_image(blz_m_call *call)
{
    enum { SAME, FULL, CORRELATION, CONVOLUTION };
    static const char *const names[] = {"same", "full", "corr", "conv", NULL};
    blz_array *image = blz_m_array(call, &call->args[0]);
    blz_array *kernel = blz_m_array(call, &call->args[1]);
    blz_m_boundary boundary = {0};
    bool is_full = false;
    bool correlates = true;

    blz_m_spell_out_image_options(call);
    for (int i = 2; i < call->count; i++) {
        if (blz_m_read_boundary(call, &call->args[i], &boundary))
            continue;

        const int name = blz_m_choice(call, &call->args[i], names, "an option that is no boundary");
        if (name <= FULL)
            is_full = name == FULL;
        else
            correlates = name == CORRELATION;
    }
    kernel = correlates ? blz_m_turned(call, kernel) : kernel;

    blz_array *sums = convolved(call, image, kernel, boundary, is_full);
    blz_m_return_array(call, blz_m_as_image(call, sums, blz_m_type_of(image)));
}

static blz_array *gaussian(blz_m_call *call, double sigma, double size, int dimension)
{
    const int64_t count = blz_m_whole(call, size, "the filter's size");

    if (count < 1 || count % 2 == 0)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the filter's size must be odd and positive");

    blz_array *places = blz_m_range(call, (1 - size) / 2, 1, count);
    blz_array *squares = blz_m_with(call, "power", blz_m_with(call, "rdivide", places, sigma), 2);
    blz_array *weights = blz_m_unary(call, "exp", scaled(call, squares, -0.5));
    blz_array *total = blz_m_reduce(call, BLZ_SUM, weights, BLZ_EVERY_DIMENSION);
    return blz_m_lay_along(call, over(call, weights, total), dimension);
}

/* The variant is whether it blurs a volume. */
static void blur_image(blz_m_call *call)
{
    enum { SIZE, PADDING, FILTER_DOMAIN };
    static const char *const names[] = {"FilterSize", "Padding", "FilterDomain", NULL};
    static const char *const domains[] = {"auto", "spatial", "frequency", NULL};
    const int rank = call->function->variant ? 3 : 2;
    const bool has_sigma = call->count > 1 && call->args[1].kind != BLZ_M_TEXT;
    blz_m_boundary boundary = {BLZ_M_EDGE, NULL};
    blz_array *x = call->args[0].array;
    double sigmas[] = {0.5, 0.5, 0.5};
    double sizes[3];

    blz_m_spell_out_image_options(call);
    if (has_sigma)
        blz_m_read_each(call, 1, rank, "sigma", sigmas);
    for (int d = 0; d < rank; d++) {
        if (!(sigmas[d] > 0 && isfinite(sigmas[d])))
            blz_m_fail(call, BLZ_ERR_ARGUMENT, "sigma must be positive and finite");
        sizes[d] = 2 * ceil(2 * sigmas[d]) + 1;
    }
    for (int i = 1 + has_sigma; i < call->count && blz_m_has_pairs_from(call, i); i += 2) {
        const int name = blz_m_choice(call, &call->args[i], names, "an option");

        if (name == SIZE)
            blz_m_read_each(call, i + 1, rank, "the filter's size", sizes);
        else if (name == FILTER_DOMAIN)
            blz_m_choice(call, &call->args[i + 1], domains, "'FilterDomain'");
        else if (!blz_m_read_boundary(call, &call->args[i + 1], &boundary))
            blz_m_fail(call, BLZ_ERR_ARGUMENT,
                       "'Padding' must be a scalar, 'replicate', 'circular' or 'symmetric'");
    }
    for (int d = 0; d < rank; d++)
        x = convolved(call, x, gaussian(call, sigmas[d], sizes[d], d), boundary, false);
    blz_m_return_array(call, blz_m_as_image(call, x, call->args[0].type));
}

/* clang-format off */
const blz_m_function blz_m_smoothing_functions[] = {
    {"padarray", pad_array, BLZ_M_METHOD, 2, 4, 1, 1, 0,
     "B = padarray (A, SIZES)\nB = padarray (A, SIZES, BOUNDARY, DIRECTION)\n\n"
     "Add SIZES(k) elements along dimension k. BOUNDARY is a scalar (0 by default),\n"
     "'replicate', 'circular', 'symmetric' or 'reflect'. DIRECTION is 'both' (the\n"
     "default), 'pre' or 'post'."},
    {"imfilter", filter_image, BLZ_M_METHOD, 2, -1, 1, 2, 0,
     "B = imfilter (A, H)\nB = imfilter (A, H, OPTION, ...)\n\n"
     "Correlate A with H, and keep A's class. The options are a boundary as for\n"
     "padarray, 'same' or 'full', and 'corr' or 'conv'."},
    {"imgaussfilt", blur_image, BLZ_M_METHOD, 1, -1, 1, 1, false,
     "B = imgaussfilt (A)\nB = imgaussfilt (A, SIGMA)\n"
     "B = imgaussfilt (..., 'FilterSize', N, 'Padding', BOUNDARY)\n\n"
     "Blur each plane with a Gaussian. By default SIGMA is 0.5, N is\n"
     "2 * ceil (2 * SIGMA) + 1, and the edges are replicated."},
    {"imgaussfilt3", blur_image, BLZ_M_METHOD, 1, -1, 1, 1, true,
     "B = imgaussfilt3 (A, SIGMA, ...)\n\nAs imgaussfilt, in three dimensions."},
    {0}};
/* clang-format on */
