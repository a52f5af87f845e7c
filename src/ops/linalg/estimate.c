/* The 1-norm of an inverse, from a few substitutions: Hager's method with Higham's safeguards, as
 * LAPACK has it and cuSOLVER does not. The host only chooses each next vector. */
#include "ops/linalg/elimination.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TRIALS = 4 };

typedef struct {
    blz_scope *scope;
    const blz_triangles *triangles;
    blz_type type;
    int64_t order;
    blz_array *vector;
    void *parts; /* the vector on the host */
} estimator;

static double part_at(const estimator *e, int64_t place)
{
    if (blz_real_type(e->type) == BLZ_SINGLE)
        return ((const float *)e->parts)[place];
    return ((const double *)e->parts)[place];
}

static void set_part(const estimator *e, int64_t place, double value)
{
    if (blz_real_type(e->type) == BLZ_SINGLE)
        ((float *)e->parts)[place] = (float)value;
    else
        ((double *)e->parts)[place] = value;
}

static double size_at(const estimator *e, int64_t i)
{
    return blz_is_complex(e->type) ? hypot(part_at(e, 2 * i), part_at(e, 2 * i + 1))
                                   : fabs(part_at(e, i));
}

static void set_real(const estimator *e, int64_t i, double value)
{
    set_part(e, i * blz_part_count(e->type), value);
    if (blz_is_complex(e->type))
        set_part(e, 2 * i + 1, 0);
}

static void keep_signs(const estimator *e)
{
    const int parts = blz_part_count(e->type);

    for (int64_t i = 0; i < e->order; i++) {
        const double size = size_at(e, i);
        for (int64_t place = i * parts; place < (i + 1) * parts; place++)
            set_part(e, place, size > 0 ? part_at(e, place) / size : place == i * parts);
    }
}

static int64_t place_of_largest(const estimator *e)
{
    int64_t best = 0;
    double largest = 0;

    for (int64_t i = 0; i < e->order; i++) {
        const double size = size_at(e, i);
        best = size > largest ? i : best;
        largest = fmax(largest, size);
    }
    return best;
}

/* Replaces the vector by the inverse times it. Returns its 1-norm, with infinity for NaN. */
static double apply(const estimator *e, bool is_adjoint)
{
    blz_scope *s = e->scope;
    double norm = 0;

    if (s->status == BLZ_OK)
        s->status =
            blz_buffer_upload(e->vector->buffer, e->parts, (size_t)blz_node_bytes(e->vector));
    blz_substitute(s, e->triangles, is_adjoint, e->vector);
    if (s->status != BLZ_OK || !blz_scope_check(s, blz_read(e->vector, e->parts)))
        return INFINITY;
    for (int64_t i = 0; i < e->order; i++)
        norm += size_at(e, i);
    return isnan(norm) ? INFINITY : norm;
}

/* Each trial is the column of the inverse towards which the norm grows fastest. */
static double climb(const estimator *e)
{
    int64_t column = -1;

    for (int64_t i = 0; i < e->order; i++)
        set_real(e, i, 1 / (double)e->order);

    double estimate = apply(e, false);
    for (int trial = 0; trial < MOST_TRIALS && isfinite(estimate); trial++) {
        keep_signs(e);
        if (isinf(apply(e, true)))
            return INFINITY;

        const int64_t best = place_of_largest(e);
        if (column >= 0 && size_at(e, column) == size_at(e, best))
            break;
        column = best;
        for (int64_t i = 0; i < e->order; i++)
            set_real(e, i, i == column);

        const double norm = apply(e, false);
        if (norm <= estimate)
            break;
        estimate = norm;
    }
    return estimate;
}

/* A vector of growing, alternating elements catches the matrices that mislead the climb. */
static double try_alternating(const estimator *e)
{
    const double last = (double)(e->order - 1);

    for (int64_t i = 0; i < e->order; i++)
        set_real(e, i, (i % 2 == 0 ? 1 : -1) * (1 + (double)i / last));
    return apply(e, false) / (1.5 * (double)e->order);
}

double blz_estimate_rcond(blz_scope *s, const blz_triangles *t, double norm)
{
    estimator e = {s, t, blz_type_of(t->matrix), .order = blz_columns(t->matrix)};

    e.vector = blz_make_blank(s, e.type, &(blz_shape){2, {e.order, 1}});
    if (s->status != BLZ_OK || norm == 0)
        return 0;
    e.parts = calloc((size_t)e.vector->numel, blz_type_size(e.type));
    if (!e.parts) {
        s->status = blz_fail_host_memory();
        return 0;
    }

    double estimate = climb(&e);
    if (e.order > 1 && isfinite(estimate))
        estimate = fmax(estimate, try_alternating(&e));
    free(e.parts);
    return estimate > 0 ? 1 / estimate / norm : 0;
}
