#include "export/formula.h"

#include <math.h>

static int spacing_of(const blz_size_grid *grid, int size)
{
    int spacing = 1;

    while (size-- > 0)
        spacing *= grid->sample_count;
    return spacing;
}

int blz_sample_at(const blz_size_grid *grid, int point, int size)
{
    return point / spacing_of(grid, size) % grid->sample_count;
}

/* Turns values at the samples into the factors of rising powers, by way of Newton's divided
 * differences. Those are whole if the factors are. */
static bool interpolate(const int64_t *samples, int count, int64_t *line, ptrdiff_t spacing)
{
    for (int order = 1; order < count; order++) {
        for (int i = count - 1; i >= order; i--) {
            const int64_t rise = line[i * spacing] - line[(i - 1) * spacing];
            const int64_t run = samples[i] - samples[i - order];
            if (rise % run != 0)
                return false;
            line[i * spacing] = rise / run;
        }
    }
    for (int order = count - 2; order >= 0; order--) {
        for (int i = order; i < count - 1; i++)
            line[i * spacing] -= samples[order] * line[(i + 1) * spacing];
    }
    return true;
}

static bool collect_terms(const blz_size_grid *grid, const int64_t *factors, blz_formula *formula)
{
    for (int point = grid->point_count - 1; point >= 0; point--) {
        if (factors[point] == 0)
            continue;
        if (formula->term_count == BLZ_MAX_TERMS)
            return false;

        blz_monomial *term = &formula->terms[formula->term_count++];
        term->factor = factors[point];
        for (int size = 0; size < grid->size_count; size++)
            term->powers[size] = blz_sample_at(grid, point, size);
    }
    return true;
}

static blz_number from_whole(blz_type type, int64_t whole, bool is_reciprocal)
{
    if (!blz_is_float(type))
        return blz_number_from_integer(type, whole);
    return blz_number_from_double(type, is_reciprocal ? 1 / (double)whole : (double)whole);
}

static bool to_whole(blz_type type, blz_number number, bool is_reciprocal, int64_t *out)
{
    const double value = blz_number_to_double(type, number);
    const double nearest = round(is_reciprocal ? 1 / value : value);

    if (!(fabs(nearest) < 0x1p62))
        return false;
    *out = type == BLZ_INT64 ? number.i64 : (int64_t)nearest;
    return from_whole(type, *out, is_reciprocal).bits == number.bits;
}

static bool fit_polynomial(const blz_size_grid *grid, blz_type type, const blz_number *values,
                           bool is_reciprocal, blz_formula *out)
{
    int64_t factors[BLZ_MAX_GRID_POINTS] = {0};

    *out = (blz_formula){.varies = true, .is_reciprocal = is_reciprocal};
    for (int point = 0; point < grid->point_count; point++) {
        if (!to_whole(type, values[point], is_reciprocal, &factors[point]))
            return false;
    }
    for (int size = 0; size < grid->size_count; size++) {
        for (int point = 0; point < grid->point_count; point++) {
            if (blz_sample_at(grid, point, size) == 0 &&
                !interpolate(grid->samples[size], grid->sample_count, &factors[point],
                             spacing_of(grid, size)))
                return false;
        }
    }
    return collect_terms(grid, factors, out);
}

bool blz_fit_formula(const blz_size_grid *grid, blz_type type, const blz_number *values,
                     blz_formula *out)
{
    *out = (blz_formula){0};
    for (int point = 1; point < grid->point_count; point++)
        out->varies |= values[point].bits != values[0].bits;
    if (!out->varies)
        return true;

    /* A narrow integer would saturate at some larger size. */
    if (!blz_is_float(type) && type != BLZ_INT64)
        return false;
    return fit_polynomial(grid, type, values, false, out) ||
           (blz_is_float(type) && fit_polynomial(grid, type, values, true, out));
}

blz_number blz_formula_value(const blz_formula *formula, blz_type type, const int64_t *sizes)
{
    int64_t sum = 0;

    for (int i = 0; i < formula->term_count; i++) {
        int64_t product = formula->terms[i].factor;
        for (int size = 0; size < BLZ_MAX_FREE_SIZES; size++) {
            for (int power = 0; power < formula->terms[i].powers[size]; power++)
                product *= sizes[size];
        }
        sum += product;
    }
    return from_whole(type, sum, formula->is_reciprocal);
}
