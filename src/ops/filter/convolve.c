/* Brings a convolution into the form that the procedure does best: real, with few axes, a long one
 * first, and the smaller operand as its weights. */
#include "algorithm/filter.h"
#include "base/numbers.h"
#include "ops/filter/make.h"
#include "ops/procedures.h"

#include <math.h>

enum {
    SHORTEST_FIRST_AXIS = 16,
    ENOUGH_OUTPUTS = 1 << 20, /* with fewer, many taps are split among threads */
    LEAST_SPLIT_TAPS = 1024
};

/* Its outputs are the values' own places. */
static bool is_passive(struct blz_window_axis axis)
{
    return axis.taps == 1 && axis.first == 0 && axis.outputs == axis.length;
}

/* Leaves out axes of one element, and merges passive neighbours. */
static bool find_axes(blz_scope *s, const blz_array *x, const blz_array *kernel, const blz_box *box,
                      struct blz_convolution_arguments *p)
{
    for (int d = 0; d < BLZ_MAX_WINDOW_AXES; d++)
        p->axes[d] = (struct blz_window_axis){1, 1, 1, 0};
    for (int d = 0; d < BLZ_MAX_DIMS; d++) {
        const int64_t taps = blz_node_dim(kernel, d);
        const struct blz_window_axis axis = {
            blz_node_dim(x, d), taps, blz_shape_dim(&box->shape, d), box->start[d] - (taps - 1)};

        if (is_passive(axis) && axis.length == 1)
            continue;
        if (is_passive(axis) && p->rank > 0 && is_passive(p->axes[p->rank - 1])) {
            p->axes[p->rank - 1].length *= axis.length;
            p->axes[p->rank - 1].outputs *= axis.length;
        } else if (p->rank < BLZ_MAX_WINDOW_AXES) {
            p->axes[p->rank++] = axis;
        } else {
            return blz_scope_fail(s, BLZ_ERR_UNSUPPORTED,
                                  "a convolution has no device version in over %d dimensions",
                                  BLZ_MAX_WINDOW_AXES);
        }
    }
    return true;
}

/* The axis to bring to the front: along it threads and vectors take neighbouring outputs. */
static int leading_axis(const struct blz_convolution_arguments *p)
{
    int best = 0;

    for (int d = 1; d < p->rank && p->axes[0].outputs < SHORTEST_FIRST_AXIS; d++) {
        if (p->axes[d].outputs > blz_max(p->axes[best].outputs, SHORTEST_FIRST_AXIS))
            best = d;
    }
    return best;
}

/* x, seen with these sizes, and with that axis and the first exchanged. */
static blz_array *make_exchanged(blz_scope *s, blz_array *x, int rank, const int64_t *dims,
                                 int axis)
{
    int order[BLZ_MAX_WINDOW_AXES];
    blz_shape shape;

    if (axis == 0 || !blz_scope_check(s, blz_shape_make(rank, dims, &shape)))
        return x;
    for (int d = 0; d < rank; d++)
        order[d] = d == 0 ? axis : d == axis ? 0 : d;
    return blz_make_permuted(s, blz_make_reshape(s, x, &shape), rank, order);
}

static blz_array *make_sums(blz_scope *s, blz_array *x, blz_array *weights, blz_terms terms,
                            struct blz_convolution_arguments *p)
{
    const bool dilates = terms == BLZ_GREATEST_TERM;
    const blz_invocation invocation = {
        dilates ? &blz_dilation : &blz_convolution, p, sizeof *p, {x, weights}};

    if (s->status != BLZ_OK)
        return NULL;
    p->splits =
        blz_max(1, blz_min(ENOUGH_OUTPUTS / p->output_count, p->tap_count / LEAST_SPLIT_TAPS));

    blz_array *sums =
        blz_make_invocation(s, &invocation, x->type, &(blz_shape){2, {p->output_count, p->splits}});
    if (p->splits == 1)
        return sums;
    return blz_make_reduction(s, dilates ? BLZ_MAX : BLZ_SUM, sums, BLZ_DIMENSION(1));
}

static blz_array *make_real(blz_scope *s, blz_array *x, blz_array *kernel, blz_terms terms,
                            const blz_box *box)
{
    int64_t lengths[BLZ_MAX_WINDOW_AXES];
    int64_t taps[BLZ_MAX_WINDOW_AXES];
    int64_t outputs[BLZ_MAX_WINDOW_AXES];

    if (s->status != BLZ_OK)
        return NULL;

    const bool swaps = kernel->numel > x->numel;
    blz_array *values = swaps ? kernel : x;
    blz_array *weights = swaps ? x : kernel;
    struct blz_convolution_arguments p = {.tap_count = weights->numel,
                                          .output_count = blz_shape_numel(&box->shape)};
    if (terms == BLZ_NONZERO_TERMS)
        p.ignored = swaps ? BLZ_ZERO_VALUES : BLZ_ZERO_WEIGHTS;
    if (!find_axes(s, values, weights, box, &p))
        return NULL;

    const int rank = (int)p.rank;
    const int axis = leading_axis(&p);
    for (int d = 0; d < rank; d++) {
        lengths[d] = p.axes[d].length;
        taps[d] = p.axes[d].taps;
    }
    values = make_exchanged(s, values, rank, lengths, axis);
    weights = make_exchanged(s, weights, rank, taps, axis);

    const struct blz_window_axis first = p.axes[0];
    p.axes[0] = p.axes[axis];
    p.axes[axis] = first;
    for (int d = 0; d < rank; d++)
        outputs[d] = p.axes[d].outputs;
    blz_array *sums = make_sums(s, values, weights, terms, &p);
    return blz_make_reshape(s, make_exchanged(s, sums, rank, outputs, axis), &box->shape);
}

/* A real convolution for each pair of parts. */
static blz_array *make_complex(blz_scope *s, blz_array *x, blz_array *kernel, blz_terms terms,
                               const blz_box *box)
{
    static const blz_op takes[] = {BLZ_OP_REAL_PART, BLZ_OP_IMAG_PART};
    const int x_parts = blz_part_count(x->type);
    const int kernel_parts = blz_part_count(kernel->type);
    blz_array *parts[2] = {NULL, NULL};

    for (int i = 0; i < x_parts; i++) {
        for (int j = 0; j < kernel_parts; j++) {
            blz_array *left = x_parts == 1 ? x : blz_make_op(s, takes[i], x, NULL);
            blz_array *right = kernel_parts == 1 ? kernel : blz_make_op(s, takes[j], kernel, NULL);
            blz_array *term = make_real(s, left, right, terms, box);
            blz_array **sum = &parts[(i + j) % 2];

            *sum =
                *sum ? blz_make_op(s, i + j == 2 ? BLZ_OP_SUBTRACT : BLZ_OP_ADD, *sum, term) : term;
        }
    }
    return blz_make_op(s, BLZ_OP_COMPLEX, parts[0], parts[1]);
}

blz_array *blz_make_convolution(blz_scope *s, blz_array *x, blz_array *kernel, blz_terms terms,
                                const blz_box *box)
{
    blz_box checked = *box;

    if (!blz_scope_check(s, s->status == BLZ_OK
                                ? blz_shape_make(box->shape.rank, box->shape.dims, &checked.shape)
                                : BLZ_OK))
        return NULL;

    const blz_type type = blz_is_complex(kernel->type) ? kernel->type : x->type;
    if (x->numel == 0 || kernel->numel == 0 || blz_shape_numel(&checked.shape) == 0)
        return blz_make_filled(s, type, &checked.shape, terms == BLZ_GREATEST_TERM ? -INFINITY : 0);
    return (blz_is_complex(type) ? make_complex : make_real)(s, x, kernel, terms, &checked);
}

blz_box blz_box_of(const blz_array *x, const blz_array *kernel, blz_convolution_part part)
{
    blz_box box = {.shape.rank = (int)blz_max(x->rank, kernel->rank)};

    for (int d = 0; d < box.shape.rank; d++) {
        const int64_t length = blz_node_dim(x, d);
        const int64_t taps = blz_node_dim(kernel, d);

        if (part == BLZ_CONVOLVE_FULL) {
            box.shape.dims[d] = blz_max(length + taps - 1, blz_max(length, taps));
        } else if (part == BLZ_CONVOLVE_SAME) {
            box.start[d] = taps / 2;
            box.shape.dims[d] = length;
        } else {
            box.start[d] = blz_max(taps - 1, 0);
            box.shape.dims[d] = blz_max(length - box.start[d], 0);
        }
    }
    return box;
}

static blz_array *make_in_floating_point(blz_scope *s, blz_array *x, blz_array *kernel,
                                         blz_terms terms, const blz_box *box)
{
    const blz_type precision = blz_working_precision(2, (blz_array *[]){x, kernel});

    x = blz_make_floating(s, x, precision);
    return blz_make_convolution(s, x, blz_make_floating(s, kernel, precision), terms, box);
}

blz_status blz_convolve_box(blz_array *x, blz_array *kernel, blz_terms terms, const blz_box *box,
                            blz_array **out)
{
    blz_scope s;
    const bool open = blz_scope_open_on(&s, "convolve", 2, (blz_array *[]){x, kernel});

    return blz_scope_close(&s, open ? make_in_floating_point(&s, x, kernel, terms, box) : NULL,
                           out);
}

blz_status blz_convolve(blz_array *x, blz_array *kernel, blz_convolution_part part, blz_array **out)
{
    blz_array *result = NULL;
    blz_scope s;

    blz_scope_open_on(&s, "convolve", 2, (blz_array *[]){x, kernel});
    if (s.status == BLZ_OK && (unsigned)part > BLZ_CONVOLVE_VALID)
        blz_scope_fail(&s, BLZ_ERR_ARGUMENT, "convolve: there is no part number %d", (int)part);
    if (s.status == BLZ_OK) {
        const blz_box box = blz_box_of(x, kernel, part);
        result = make_in_floating_point(&s, x, kernel, BLZ_NONZERO_TERMS, &box);
    }
    return blz_scope_close(&s, result, out);
}
