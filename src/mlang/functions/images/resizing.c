/* imresize. Along each dimension in turn, an output is a weighted sum of the inputs near it. */
#include "base/numbers.h"
#include "mlang/functions/elementwise/formulas.h"
#include "mlang/functions/images/steps.h"

/* Less would need a kernel a million times as wide as the image. */
#define LEAST_PIXELS 1e-6

typedef enum { NEAREST, BOX, TRIANGLE, CUBIC, LANCZOS2, LANCZOS3 } kernel;

typedef struct {
    kernel kernel;
    enum { BY_KERNEL, ALWAYS, NEVER } antialiases;
    double scales[2], sizes[2]; /* NaN unless given */
} request;

static bool find_kernel(const blz_m_value *name, kernel *out)
{
    static const char *const others[] = {
        [BOX] = "box", [LANCZOS2] = "lanczos2", [LANCZOS3] = "lanczos3"};
    blz_interpolation method;

    if (blz_m_find_resampling(name, &method)) {
        *out = method == BLZ_INTERPOLATE_NEAREST  ? NEAREST
               : method == BLZ_INTERPOLATE_LINEAR ? TRIANGLE
                                                  : CUBIC;
        return true;
    }
    for (int i = 0; i < BLZ_COUNT_OF(others); i++) {
        if (others[i] && blz_m_is_text(name, others[i])) {
            *out = (kernel)i;
            return true;
        }
    }
    return false;
}

static void read_option(blz_m_call *call, int index, request *out)
{
    enum { ANTIALIASING, METHOD, SCALE, SIZE };
    static const char *const names[] = {"Antialiasing", "Method", "Scale", "OutputSize", NULL};
    const blz_m_value *value = &call->args[index + 1];
    const int name = blz_m_choice(call, &call->args[index], names, "an option");

    if (name == ANTIALIASING)
        out->antialiases = blz_m_number(call, value, "'Antialiasing'") != 0 ? ALWAYS : NEVER;
    else if (name != METHOD)
        blz_m_read_each(call, index + 1, 2, names[name], name == SCALE ? out->scales : out->sizes);
    else if (!find_kernel(value, &out->kernel))
        blz_m_fail(call, BLZ_ERR_ARGUMENT,
                   "the method must be 'nearest', 'box', 'bilinear', 'bicubic', 'lanczos2' or "
                   "'lanczos3'");
}

static request read_request(blz_m_call *call)
{
    request out = {CUBIC, BY_KERNEL, {NAN, NAN}, {NAN, NAN}};
    const int64_t given = blz_m_is_numeric(&call->args[1]) ? blz_m_numel(&call->args[1]) : 0;
    int next = 1;

    blz_m_spell_out_image_options(call);
    for (int i = 1; i < call->count; i++) {
        if (call->args[i].kind == BLZ_M_CELL)
            blz_m_unsupported(call, "for a kernel of the user's");
    }
    if (given > 2 && blz_m_dim(&call->args[1], 1) == 3 && call->count > 2)
        blz_m_unsupported(call, "for an indexed image");
    if (blz_m_is_numeric(&call->args[1]))
        blz_m_read_each(call, next++, 2, "the size", given == 1 ? out.scales : out.sizes);
    if (next < call->count && find_kernel(&call->args[next], &out.kernel))
        next++;
    if (next + 1 == call->count && call->args[next].kind == BLZ_M_TEXT)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "'%s' is no method",
                   (const char *)call->args[next].data);
    for (; next < call->count && blz_m_has_pairs_from(call, next); next += 2)
        read_option(call, next, &out);
    return out;
}

/* A missing size keeps the proportions. */
static void complete(blz_m_call *call, request *r, const blz_array *x)
{
    for (int d = 0; d < 2; d++) {
        const int model = isnan(r->sizes[d]) ? 1 - d : d;
        const double model_length = (double)blz_m_size_of(x, model);

        if (!isnan(r->scales[d]))
            continue;
        r->scales[d] = r->sizes[model] / model_length;
        if (model != d) /* through the scale, a whole size could round up */
            r->sizes[d] = r->sizes[model] * (double)blz_m_size_of(x, d) / model_length;
    }
    for (int d = 0; d < 2; d++) {
        if (!(r->scales[d] > 0 && isfinite(r->scales[d])) || r->sizes[d] <= 0)
            blz_m_fail(call, BLZ_ERR_ARGUMENT, "the scale or size must be positive and finite");
        if (r->scales[d] * (double)blz_m_size_of(x, d) < LEAST_PIXELS)
            blz_m_fail(call, BLZ_ERR_ARGUMENT, "the scale leaves almost nothing of the image");
        r->sizes[d] =
            ceil(isnan(r->sizes[d]) ? r->scales[d] * (double)blz_m_size_of(x, d) : r->sizes[d]);
    }
}

static blz_array *sinc(blz_m_call *call, blz_array *x)
{
    blz_array *ratio = over(call, blz_m_unary(call, "sinpi", x), scaled(call, x, M_PI));

    return except(call, ratio, blz_m_with(call, "eq", x, 0), 1);
}

static blz_array *keys_cubic(blz_m_call *call, blz_array *distances)
{
    blz_array *from_one = shifted(call, distances, -1);
    blz_array *inner = times(call, distances, shifted(call, scaled(call, distances, 1.5), -1));
    blz_array *outer =
        scaled(call, blz_m_with(call, "power", shifted(call, distances, -2), 2), -0.5);

    return times(
        call, from_one,
        blz_m_select(call, blz_m_with(call, "le", distances, 1), shifted(call, inner, -1), outer));
}

/* The box includes its lower edge, and the other kernels are 0 at both of theirs. */
static blz_array *kernel_at(blz_m_call *call, kernel which, double radius, blz_array *offsets)
{
    blz_array *distances = blz_m_unary(call, "abs", offsets);
    blz_array *weights = blz_m_scalar(call, 1);

    if (which == TRIANGLE)
        weights = one_minus(call, distances);
    else if (which == CUBIC)
        weights = keys_cubic(call, distances);
    else if (which >= LANCZOS2)
        weights =
            times(call, sinc(call, distances), sinc(call, scaled(call, distances, 1 / radius)));
    return except(call, weights, blz_m_with(call, "lt", offsets, -radius), 0);
}

/* A shrinking kernel is widened, so that it removes what the result is too coarse to show. The taps
 * lie along a dimension of their own. */
static blz_array *resized_along(blz_m_call *call, blz_array *x, int dimension, const request *r)
{
    static const double radii[] = {0.5, 0.5, 1, 2, 2, 3};
    const double scale = r->scales[dimension];
    const bool antialiases =
        r->antialiases == BY_KERNEL ? r->kernel != NEAREST : r->antialiases == ALWAYS;
    const double squeeze = antialiases ? fmin(scale, 1) : 1;
    const double reach = radii[r->kernel] / squeeze;
    const int64_t taps = blz_m_whole(call, ceil(2 * reach), "the kernel's width");
    const int64_t count = blz_m_whole(call, r->sizes[dimension], "the size");
    const int tap_dimension = blz_m_shape_of(x).rank;

    if (scale == 1 && count == blz_m_size_of(x, dimension))
        return x;

    /* Pixel k, from 1, has its centre at k. */
    blz_array *pixels = blz_m_lay_along(call, blz_m_range(call, 1, 1, count), dimension);
    blz_array *centres =
        shifted(call, blz_m_with(call, "rdivide", pixels, scale), 0.5 - 0.5 / scale);
    blz_array *places = blz_m_unary(call, "floor", shifted(call, centres, -reach));
    if (taps == 1)
        return blz_m_continued_at(call, x, dimension, places, BLZ_M_FLIP);
    places = plus(call, places, blz_m_places(call, tap_dimension, taps));

    blz_array *offsets = scaled(call, minus(call, centres, shifted(call, places, 1)), squeeze);
    blz_array *weights = kernel_at(call, r->kernel, radii[r->kernel], offsets);
    const uint32_t over_taps = blz_m_ok(call) ? BLZ_DIMENSION(tap_dimension) : 0;
    weights = over(call, weights, blz_m_reduce(call, BLZ_SUM, weights, over_taps));

    blz_array *values =
        blz_m_floating(call, blz_m_continued_at(call, x, dimension, places, BLZ_M_FLIP));
    weights = blz_m_convert(call, weights, blz_real_type(blz_m_type_of(values)));
    return blz_m_reduce(call, BLZ_SUM, times(call, values, weights), over_taps);
}

static void resize_image(blz_m_call *call)
{
    const blz_type type = call->args[0].type;
    blz_array *x = call->args[0].array;
    request r = read_request(call);

    if (blz_array_numel(x) == 0)
        blz_m_fail(call, BLZ_ERR_SIZE, "the image is empty");
    complete(call, &r, x);

    const int first = r.scales[1] < r.scales[0];
    x = resized_along(call, resized_along(call, x, first, &r), 1 - first, &r);
    blz_m_return_array(call, blz_m_as_image(call, x, type));
}

/* clang-format off */
const blz_m_function blz_m_resizing_functions[] = {
    {"imresize", resize_image, BLZ_M_METHOD, 2, -1, 1, 1, 0,
     "B = imresize (A, SCALE)\nB = imresize (A, [ROWS, COLUMNS])\nB = imresize (..., METHOD)\n"
     "B = imresize (..., 'Antialiasing', TF, 'Scale', SCALES, 'OutputSize', SIZE)\n\n"
     "Resample each plane. A size of NaN keeps the proportions. METHOD is 'bicubic'\n"
     "(the default), 'nearest', 'box', 'bilinear', 'lanczos2' or 'lanczos3'. All but\n"
     "'nearest' smooth an image that shrinks."},
    {0}};
/* clang-format on */
