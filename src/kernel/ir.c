#include "kernel/ir.h"

_Static_assert(sizeof(blz_instruction) == 24, "instructions are hashed as bytes");
_Static_assert(sizeof(blz_accumulator) == 16, "accumulators are hashed as bytes");

int64_t blz_grid_points(const blz_grid *grid, bool reduced)
{
    int64_t points = 1;

    for (int axis = 0; axis < grid->count; axis++) {
        if (blz_axis_is_reduced(grid, axis) == reduced)
            points *= grid->extents[axis];
    }
    return points;
}

int64_t blz_grid_inner(const blz_grid *grid)
{
    int64_t points = 1;

    for (int axis = 0; axis < grid->reduced_begin; axis++)
        points *= grid->extents[axis];
    return points;
}

bool blz_form_fits(const blz_form *form, const blz_grid *grid, int64_t numel)
{
    int64_t least = form->offset;
    int64_t greatest = form->offset;

    for (int axis = 0; axis < grid->count; axis++) {
        int64_t reach;
        if (__builtin_mul_overflow(form->strides[axis], grid->extents[axis] - 1, &reach))
            return false;
        int64_t *end = reach < 0 ? &least : &greatest;
        if (__builtin_add_overflow(*end, reach, end))
            return false;
    }
    return least >= 0 && greatest < numel;
}
