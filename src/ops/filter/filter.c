/* A filter is a convolution with its numerator, and then a recurrence with its denominator. The
 * delays that are left are the terms of both that fall beyond the end of the line. */
#include "algorithm/filter.h"
#include "base/numbers.h"
#include "ops/filter/formulas.h"
#include "ops/procedures.h"

typedef struct {
    int dimension;
    int64_t length, order;
    blz_array *x, *initial;
    blz_array *forward, *feedback; /* along the dimension; `feedback` may be empty */
} filter;

static blz_shape with_size(const blz_array *x, int dimension, int64_t size)
{
    blz_shape shape = {.rank = x ? (int)blz_max(x->rank, dimension + 1) : 2};

    for (int d = 0; x && d < shape.rank; d++)
        shape.dims[d] = d == dimension ? size : blz_node_dim(x, d);
    return shape;
}

/* `count` elements of each line from `first` on, with zeros beyond its end. */
static blz_array *make_stretch(blz_scope *s, blz_array *x, int dimension, int64_t first,
                               int64_t count)
{
    if (s->status != BLZ_OK || (first == 0 && count == blz_node_dim(x, dimension)))
        return x;

    blz_array *places = places_from(s, dimension, first, count);
    blz_array *is_beyond = with(s, BLZ_OP_AT_LEAST, places, (double)blz_node_dim(x, dimension));
    return except(s, blz_make_taken(s, x, dimension, places), is_beyond, 0);
}

/* The full convolution's `count` results from `first` on, with the weights padded to `taps`. */
static blz_array *make_terms(blz_scope *s, const filter *f, blz_array *x, blz_array *weights,
                             int64_t taps, int64_t first, int64_t count)
{
    blz_box box = {.shape = with_size(x, f->dimension, count)};

    box.start[f->dimension] = first;
    weights = make_stretch(s, weights, f->dimension, 0, taps);
    return blz_make_convolution(s, x, weights, BLZ_EVERY_TERM, &box);
}

static blz_array *plus_initial(blz_scope *s, const filter *f, blz_array *sums, int64_t first,
                               int64_t count)
{
    if (!f->initial || f->order == 0)
        return sums;
    return plus(s, sums, make_stretch(s, f->initial, f->dimension, first, count));
}

static blz_array *make_recurrence(blz_scope *s, const filter *f, blz_array *inputs,
                                  blz_array *feedback)
{
    blz_shape shape;

    if (s->status != BLZ_OK)
        return NULL;

    const blz_type type = blz_is_complex(feedback->type) ? feedback->type : inputs->type;
    struct blz_recurrence_arguments p = {.inner = 1,
                                         .length = f->length,
                                         .lines = inputs->numel / f->length,
                                         .order = feedback->numel};
    for (int d = 0; d < f->dimension; d++)
        p.inner *= blz_node_dim(inputs, d);
    blz_node_shape(inputs, &shape);

    const blz_invocation invocation = {
        &blz_recurrence,
        &p,
        sizeof p,
        {blz_make_cast(s, inputs, type), blz_make_cast(s, feedback, type)}};
    return blz_make_invocation(s, &invocation, type, &shape);
}

/* The definition pads the shorter coefficients with zeros, which turn an Inf into NaN. One zero
 * does that as well as many, since a recurrence never loses a NaN. */
static blz_array *make_filtered(blz_scope *s, const filter *f)
{
    if (s->status != BLZ_OK)
        return NULL;

    const int64_t taps = blz_min(f->forward->numel + 1, f->order + 1);
    const int64_t order = blz_min(f->feedback->numel + 1, f->order);
    blz_array *sums = make_terms(s, f, f->x, f->forward, taps, 0, f->length);

    sums = plus_initial(s, f, sums, 0, f->length);
    if (f->feedback->numel == 0 || f->x->numel == 0)
        return sums;
    return make_recurrence(s, f, sums, make_stretch(s, f->feedback, f->dimension, 0, order));
}

static blz_array *make_delays(blz_scope *s, const filter *f, blz_array *y)
{
    blz_array *sums = make_terms(s, f, f->x, f->forward, f->order + 1, f->length, f->order);

    if (s->status == BLZ_OK && f->feedback->numel > 0)
        sums = plus(s, sums, make_terms(s, f, y, f->feedback, f->order, f->length - 1, f->order));
    sums = plus_initial(s, f, sums, f->length, f->order);
    return blz_fusion_enabled() ? sums : blz_make_computed(s, sums);
}

static blz_status check_initial(const filter *f)
{
    const blz_shape wanted = with_size(f->x, f->dimension, f->order);

    for (int d = 0; f->initial && d < BLZ_MAX_DIMS; d++) {
        const int64_t size = blz_node_dim(f->initial, d);

        if (size != blz_shape_dim(&wanted, d) && (size != 1 || d == f->dimension))
            return blz_fail(BLZ_ERR_SIZE, "filter: the initial delays must be %s, not %s",
                            blz_describe_dims(wanted.rank, wanted.dims).text,
                            blz_describe_node(f->initial).text);
    }
    return BLZ_OK;
}

static bool describe(blz_scope *s, blz_array *b, blz_array *a, filter *f)
{
    if (a->numel == 0)
        return blz_scope_fail(s, BLZ_ERR_SIZE, "filter: the denominator is empty");
    if (f->dimension >= BLZ_MAX_DIMS)
        return blz_scope_fail(s, BLZ_ERR_LIMIT, "filter: an array may have %d dimensions",
                              BLZ_MAX_DIMS);
    f->length = blz_node_dim(f->x, f->dimension);
    f->order = blz_max(a->numel, b->numel) - 1;
    if (!blz_scope_check(s, check_initial(f)))
        return false;

    const int64_t lags = a->numel - 1;
    const blz_type precision = blz_working_precision(4, (blz_array *[]){b, a, f->x, f->initial});
    a = blz_make_laid_along(s, blz_make_floating(s, a, precision), f->dimension);
    b = blz_make_laid_along(s, blz_make_floating(s, b, precision), f->dimension);

    blz_array *leading = make_stretch(s, a, f->dimension, 0, 1);
    blz_array *rest = unary(s, BLZ_OP_NEGATE, make_stretch(s, a, f->dimension, 1, lags));
    f->forward = over(s, b, leading);
    f->feedback = over(s, rest, leading);
    f->x = blz_make_floating(s, f->x, precision);
    f->initial = f->initial ? blz_make_floating(s, f->initial, precision) : NULL;
    return s->status == BLZ_OK;
}

blz_status blz_filter(blz_array *b, blz_array *a, blz_array *x, int dimension, blz_array *initial,
                      blz_array **out, blz_array **final)
{
    filter f = {.dimension = dimension, .x = x, .initial = initial};
    blz_scope s;
    const bool ready =
        blz_scope_open_on(&s, "filter", initial ? 4 : 3, (blz_array *[]){x, b, a, initial}) &&
        blz_scope_check(&s, blz_check_dimension(dimension)) && describe(&s, b, a, &f);
    blz_array *y = ready ? make_filtered(&s, &f) : NULL;
    blz_array *delays = y && final ? make_delays(&s, &f, y) : NULL;

    if (delays)
        blz_node_retain(delays);
    const blz_status status = blz_scope_close(&s, y, out);
    if (status != BLZ_OK)
        blz_release(delays);
    if (final)
        *final = status == BLZ_OK ? delays : NULL;
    return status;
}
