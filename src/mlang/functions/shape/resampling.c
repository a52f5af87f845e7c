/* Spreading, thinning and repeating samples. */
#include "mlang/call.h"

typedef struct {
    int dimension;
    int64_t length, factor, phase;
} sampling;

static sampling read_sampling(blz_m_call *call)
{
    sampling s = {.dimension = blz_m_default_dimension(&call->args[0])};

    s.length = blz_m_dim(&call->args[0], s.dimension);
    s.factor = blz_m_whole_at(call, 1, 1, "the factor");
    s.phase = blz_m_whole_at(call, 2, 0, "the phase");
    if (s.factor < 1)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the factor must be positive");
    if (s.phase < 0 || s.phase >= s.factor)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the phase must be from 0 to one less than the factor");
    return s;
}

static void upsample(blz_m_call *call)
{
    const sampling s = read_sampling(call);
    blz_array *x = blz_m_array(call, &call->args[0]);

    if ((double)s.length * (double)s.factor > (double)BLZ_MAX_ELEMENTS)
        blz_m_fail(call, BLZ_ERR_LIMIT, "the result would have too many elements");
    if (!blz_m_ok(call))
        return;

    blz_array *places = blz_m_places(call, s.dimension, s.length * s.factor);
    blz_array *sources =
        blz_m_unary(call, "floor", blz_m_with(call, "rdivide", places, (double)s.factor));
    blz_array *phases = blz_m_with(call, "mod", places, (double)s.factor);
    blz_array *zero = blz_m_filled(call, blz_m_type_of(x), &(blz_shape){2, {1, 1}}, 0);
    blz_array *is_sample = blz_m_with(call, "eq", phases, (double)s.phase);
    blz_m_return_array(
        call, blz_m_select(call, is_sample, blz_m_take(call, x, s.dimension, sources), zero));
}

static void downsample(blz_m_call *call)
{
    const sampling s = read_sampling(call);
    blz_array *x = blz_m_array(call, &call->args[0]);

    if (!blz_m_ok(call))
        return;
    const int64_t count = s.length > s.phase ? (s.length - s.phase - 1) / s.factor + 1 : 0;
    blz_m_return_array(call, blz_m_slice(call, x, s.dimension, count > 0 ? s.phase : 0,
                                         count > 1 ? s.factor : 1, count));
}

static void repeat_chosen(blz_m_call *call)
{
    const blz_m_value *plan = &call->args[1];
    const int64_t count = blz_m_dim(plan, 1);

    if (plan->rank != 2 || blz_m_dim(plan, 0) != 2)
        blz_m_fail(call, BLZ_ERR_SIZE, "R must be a matrix with two rows");
    const double *pairs = blz_m_numbers(call, plan, "R");
    double *positions = blz_m_allocate(call, (size_t)count, sizeof *positions);
    double *repeats = blz_m_allocate(call, (size_t)count, sizeof *repeats);

    for (int64_t i = 0; i < count && blz_m_ok(call); i++) {
        const int64_t index = blz_m_whole(call, pairs[2 * i], "an index");
        if (index < 1 || index > blz_m_numel(&call->args[0]))
            blz_m_fail(call, BLZ_ERR_INDEX, "index %lld is out of range", (long long)index);
        positions[i] = (double)(index - 1);
        repeats[i] = pairs[2 * i + 1];
    }

    const blz_m_value sources = blz_m_row_value(call, BLZ_DOUBLE, count, positions);
    blz_array *x = blz_m_array(call, &call->args[0]);
    blz_array *chosen = blz_m_gather(call, x, blz_m_array(call, &sources));
    const blz_m_value args[] = {blz_m_argument(chosen), blz_m_number_value(call, 1),
                                blz_m_row_value(call, BLZ_DOUBLE, count, repeats)};
    blz_m_return_array(call, count > 0 ? blz_m_apply(call, "repelem", 3, args) : chosen);
}

/* clang-format off */
const blz_m_function blz_m_resampling_functions[] = {
    {"upsample", upsample, BLZ_M_METHOD, 2, 3, 1, 1, 0,
     "Y = upsample (X, N)\nY = upsample (X, N, PHASE)\n\n"
     "Each sample with N - 1 zeros, of which PHASE come before it."},
    {"downsample", downsample, BLZ_M_METHOD, 2, 3, 1, 1, 0,
     "Y = downsample (X, N)\nY = downsample (X, N, PHASE)\n\n"
     "Every N-th sample, after skipping PHASE of them."},
    {"repelems", repeat_chosen, BLZ_M_METHOD, 2, 2, 1, 0, 0, "Y = repelems (X, R)"},
    {0}};
/* clang-format on */
