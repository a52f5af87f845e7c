/* imtranslate, in MATLAB's form and in that of Octave's image package. */
#include "blazer/fft.h"
#include "mlang/functions/elementwise/formulas.h"
#include "mlang/functions/images/steps.h"

static int64_t whole_part(blz_m_call *call, double distance)
{
    if (!isfinite(distance))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the translation must be finite");
    return blz_m_whole(call, floor(distance), "the translation");
}

/* Of a neighbour at this distance, below 1 for the linear method and below 2 for Keys's cubic. */
static double weight_at(double distance, blz_interpolation method)
{
    if (method == BLZ_INTERPOLATE_LINEAR)
        return 1 - distance;
    if (distance <= 1)
        return (1.5 * distance - 2.5) * distance * distance + 1;
    return ((2.5 - 0.5 * distance) * distance - 4) * distance + 2;
}

/* Each line at `count` places that are 1 apart. All have the same weights, so this is a sum of a
 * few shifted views. */
static blz_array *sampled_from(blz_m_call *call, blz_array *x, int dimension, double first,
                               int64_t count, blz_interpolation method, blz_m_boundary boundary)
{
    const int reach = method == BLZ_INTERPOLATE_CUBIC ? 2 : 1;
    blz_array *sum = NULL;

    first = method == BLZ_INTERPOLATE_NEAREST ? floor(first + 0.5) : first;
    const int64_t whole = whole_part(call, first);
    if (first == floor(first))
        return blz_m_image_stretch(call, x, dimension, whole, count, boundary);

    x = blz_m_image_stretch(call, x, dimension, whole + 1 - reach, count + 2 * (int64_t)reach - 1,
                            boundary);
    for (int tap = 0; tap < 2 * reach; tap++) {
        const double weight = weight_at(fabs(first - floor(first) - (tap + 1 - reach)), method);
        blz_array *values = blz_m_floating(call, blz_m_slice(call, x, dimension, tap, 1, count));
        blz_array *term = scaled(call, values, weight);

        sum = tap == 0 ? term : plus(call, sum, term);
    }
    return sum;
}

/* One value, or one for each plane. */
static blz_array *read_fill(blz_m_call *call, const blz_m_value *value, int rank)
{
    const blz_shape image = blz_m_shape_of(call->args[0].array);
    blz_array *fill =
        blz_m_convert(call, blz_m_array(call, value), blz_real_type(call->args[0].type));
    blz_shape planes = image;

    if (blz_m_numel(value) == 1)
        return fill;
    for (int d = 0; d < rank; d++)
        planes.dims[d] = 1;
    if (blz_m_numel(value) != blz_shape_numel(&planes))
        blz_m_fail(call, BLZ_ERR_SIZE, "'FillValues' must be a scalar, or one for each plane");
    return blz_m_reshape(call, fill, planes.rank, planes.dims);
}

static void translate_by_vector(blz_m_call *call)
{
    enum { VIEW, FILL, METHOD };
    static const char *const names[] = {"OutputView", "FillValues", "Method", NULL};
    static const char *const views[] = {"same", "full", NULL};
    const int rank = blz_m_numel(&call->args[1]) == 3 ? 3 : 2;
    const double *distances = blz_m_numbers(call, &call->args[1], "the translation");
    blz_interpolation method = BLZ_INTERPOLATE_LINEAR;
    const bool has_method = call->count > 2 && blz_m_find_resampling(&call->args[2], &method);
    blz_m_boundary boundary = {0};
    blz_array *x = call->args[0].array;
    bool is_full = false;

    if (blz_m_numel(&call->args[1]) != rank)
        blz_m_fail(call, BLZ_ERR_SIZE, "the translation must be [X, Y] or [X, Y, Z]");
    for (int i = 2 + has_method; i < call->count && blz_m_has_pairs_from(call, i); i += 2) {
        const int name = blz_m_choice(call, &call->args[i], names, "an option");

        if (name == VIEW)
            is_full = blz_m_choice(call, &call->args[i + 1], views, "'OutputView'");
        else if (name == FILL)
            boundary.fill = read_fill(call, &call->args[i + 1], rank);
        else if (!blz_m_find_resampling(&call->args[i + 1], &method))
            blz_m_fail(call, BLZ_ERR_ARGUMENT, "the method must be 'nearest', 'linear' or 'cubic'");
    }
    for (int d = 0; d < rank && blz_m_ok(call); d++) {
        const double distance = distances[d < 2 ? 1 - d : d];
        const int64_t growth = is_full ? -whole_part(call, -fabs(distance)) : 0;
        const double first = -distance - (distance < 0 ? (double)growth : 0);

        x = sampled_from(call, x, d, first, blz_m_size_of(x, d) + growth, method, boundary);
    }
    blz_m_return_array(call, blz_m_as_image(call, x, call->args[0].type));
}

/* The frequency of half a turn a sample has no sign, so its factor is the mean of both. */
static blz_array *phase_ramp(blz_m_call *call, int dimension, int64_t length, double distance)
{
    const double half = (double)length / 2;
    blz_array *places = blz_m_places(call, dimension, length);
    blz_array *frequencies = blz_m_select(call, blz_m_with(call, "gt", places, half),
                                          shifted(call, places, -(double)length), places);
    blz_array *half_turns = scaled(call, frequencies, -distance / half);
    blz_array *sines = blz_m_unary(call, "sinpi", half_turns);

    return blz_m_binary(call, "complex", blz_m_unary(call, "cospi", half_turns),
                        except(call, sines, blz_m_with(call, "eq", places, half), 0));
}

static blz_array *shifted_around(blz_m_call *call, blz_array *x, int dimension, double distance)
{
    const int64_t length = blz_m_size_of(x, dimension);
    const blz_type type = blz_m_type_of(x);
    blz_array *made;

    if (length == 0)
        return x;
    distance = fmod(distance, (double)length);
    if (distance == floor(distance))
        return blz_m_stretch(call, x, dimension, -(int64_t)distance, length, BLZ_M_CIRCULAR, NULL);

    blz_array *ramp = phase_ramp(call, dimension, length, distance);
    blz_array *spectrum = BLZ_M_STEP(call, blz_fft(x, BLZ_DIMENSION(dimension), &made));
    spectrum = times(call, spectrum, blz_m_convert(call, ramp, blz_real_type(type)));
    return BLZ_M_STEP(call, (blz_is_complex(type) ? blz_ifft : blz_ifft_symmetric)(
                                spectrum, BLZ_DIMENSION(dimension), &made));
}

/* Y counts upwards. To crop, the lines get room for what leaves them. */
static void translate_by_fourier(blz_m_call *call)
{
    static const char *const boxes[] = {"wrap", "crop", NULL};
    const bool crops = call->count > 3 && blz_m_choice(call, &call->args[3], boxes, "the box") == 1;
    const double distances[] = {-blz_m_number(call, &call->args[2], "Y"),
                                blz_m_number(call, &call->args[1], "X")};
    blz_array *x = blz_m_floating(call, call->args[0].array);

    if (call->count > 4)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "called with too many inputs");
    for (int d = 0; d < 2; d++) {
        const int64_t length = blz_m_size_of(x, d);
        const int64_t room = -whole_part(call, -fabs(distances[d]));

        if (crops)
            x = blz_m_image_stretch(call, x, d, 0, length + room, (blz_m_boundary){0});
        x = blz_m_slice(call, shifted_around(call, x, d, distances[d]), d, 0, 1, length);
    }
    blz_m_return_array(call, x);
}

static void translate_image(blz_m_call *call)
{
    blz_m_spell_out_image_options(call);
    if (call->count > 2 && blz_m_is_numeric(&call->args[2]))
        translate_by_fourier(call);
    else
        translate_by_vector(call);
}

/* clang-format off */
const blz_m_function blz_m_translation_functions[] = {
    {"imtranslate", translate_image, BLZ_M_METHOD, 2, -1, 1, 1, 0,
     "B = imtranslate (A, [X, Y])\nB = imtranslate (A, [X, Y, Z])\n"
     "B = imtranslate (A, [X, Y], METHOD, 'OutputView', VIEW, 'FillValues', V)\n"
     "B = imtranslate (A, X, Y)\nB = imtranslate (A, X, Y, BOX)\n\n"
     "With a vector, move A right and down. METHOD is 'linear' (the default),\n"
     "'nearest' or 'cubic'; VIEW is 'same' or 'full'. With two scalars, move it right\n"
     "and up by Fourier interpolation; BOX is 'wrap' (the default) or 'crop'."},
    {0}};
/* clang-format on */
