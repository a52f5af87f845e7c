/* imrotate. */
#include "mlang/functions/elementwise/formulas.h"
#include "mlang/functions/images/steps.h"

typedef struct {
    double sine, cosine;
    blz_interpolation method;
    bool crops;
    blz_array *fill;
} rotation;

/* Quarter turns are exact. */
static double sine_of(double degrees)
{
    const double sine = sin(degrees * M_PI / 180);

    return fmod(degrees, 90) == 0 ? round(sine) : sine;
}

static rotation read_rotation(blz_m_call *call)
{
    static const char *const boxes[] = {"loose", "crop", NULL};
    const double degrees = fmod(blz_m_number(call, &call->args[1], "the angle"), 360);
    rotation out = {sine_of(degrees), sine_of(degrees + 90), BLZ_INTERPOLATE_NEAREST, false,
                    blz_m_scalar(call, 0)};

    if (isnan(degrees))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the angle must be finite");
    blz_m_spell_out_image_options(call);
    for (int i = 2; i < call->count; i++) {
        const blz_m_value *option = &call->args[i];

        if (blz_m_is_text(option, "fourier") || blz_m_is_text(option, "pchip"))
            blz_m_unsupported(call, "for this method");
        else if (blz_m_is_numeric(option) && blz_m_numel(option) == 1)
            out.fill = blz_m_array(call, option);
        else if (!blz_m_find_resampling(option, &out.method))
            out.crops = blz_m_choice(call, option, boxes,
                                     "an option that is not 'nearest', 'bilinear' or 'bicubic'");
    }
    return out;
}

static blz_array *by_quarter_turns(blz_m_call *call, blz_array *x, const rotation *r)
{
    const double turns = r->sine != 0 ? 2 - r->sine : 1 - r->cosine;
    const blz_m_value args[] = {blz_m_argument(x), blz_m_number_value(call, turns)};

    return blz_m_apply(call, "rot90", 2, args);
}

/* The result's places along a dimension, from its middle. A loose one just holds the centres of the
 * corner pixels. */
static blz_array *centred_places(blz_m_call *call, const blz_array *x, int dimension,
                                 const rotation *r)
{
    const double own = (double)blz_m_size_of(x, dimension) - 1;
    const double other = (double)blz_m_size_of(x, 1 - dimension) - 1;
    const double span = r->crops ? own : round(own * fabs(r->cosine) + other * fabs(r->sine));

    return blz_m_lay_along(call, blz_m_range(call, -span / 2, 1, (int64_t)span + 1), dimension);
}

/* The image reaches the centres of its outer pixels; for the cubic method, which mirrors it, their
 * edges. The mirror also gives a single row or column the two points that a grid needs. */
static blz_array *by_interpolation(blz_m_call *call, blz_array *x, const rotation *r)
{
    const bool is_cubic = r->method == BLZ_INTERPOLATE_CUBIC;
    blz_array *down = centred_places(call, x, 0, r);
    blz_array *across = centred_places(call, x, 1, r);
    blz_array *sources[] = {
        plus(call, scaled(call, down, r->cosine), scaled(call, across, r->sine)),
        minus(call, scaled(call, across, r->cosine), scaled(call, down, r->sine))};
    blz_array *is_inside = NULL;
    blz_grid_axis axes[2];
    blz_array *made;

    for (int d = 0; d < 2; d++) {
        const int64_t length = blz_m_size_of(x, d);
        const int64_t margin = is_cubic || length == 1 ? 2 : 0;
        const double radius = (double)(length - 1) / 2;
        blz_array *distances = blz_m_unary(call, "abs", sources[d]);
        blz_array *is_near = blz_m_with(call, "le", distances, is_cubic ? radius + 0.5 : radius);

        is_inside = d == 0 ? is_near : both(call, is_inside, is_near);
        x = blz_m_stretch(call, x, d, -margin, length + 2 * margin, BLZ_M_FLIP, NULL);
        axes[d] = (blz_grid_axis){NULL, -radius - (double)margin, 1, sources[d]};
    }

    blz_array *values = BLZ_M_STEP(call, blz_interpolate(x, 2, axes, r->method, NULL, &made));
    values = blz_m_select(call, is_inside, values, blz_m_floating(call, r->fill));
    return blz_m_as_image(call, values, blz_m_type_of(x));
}

static void rotate_image(blz_m_call *call)
{
    const rotation r = read_rotation(call);
    blz_array *x = call->args[0].array;
    const bool fits = !r.crops || r.sine == 0 || blz_m_size_of(x, 0) == blz_m_size_of(x, 1);

    if (!blz_m_ok(call) || blz_array_numel(x) == 0)
        blz_m_return_array(call, x);
    else if (r.sine * r.cosine == 0 && fits)
        blz_m_return_array(call, by_quarter_turns(call, x, &r));
    else
        blz_m_return_array(call, by_interpolation(call, x, &r));
}

/* clang-format off */
const blz_m_function blz_m_rotation_functions[] = {
    {"imrotate", rotate_image, BLZ_M_METHOD, 2, 5, 1, 1, 0,
     "J = imrotate (I, DEGREES)\nJ = imrotate (I, DEGREES, METHOD, BOX, FILL)\n\n"
     "Turn I counterclockwise about its centre. METHOD is 'nearest' (the default),\n"
     "'bilinear' or 'bicubic'. BOX is 'loose' (the default) or 'crop'."},
    {0}};
/* clang-format on */
