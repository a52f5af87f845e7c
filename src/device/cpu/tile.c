/* Where the points of a tile lie under a form. */
#include "base/numbers.h"
#include "device/cpu/worker.h"

#include <string.h>

void blz_tile_along(blz_tile *tile, const blz_grid *grid, bool reduced)
{
    tile->axis_count = 0;
    for (int axis = 0; axis < grid->count; axis++) {
        if (blz_axis_is_reduced(grid, axis) == reduced)
            tile->axes[tile->axis_count++] = axis;
    }
}

void blz_tile_place(blz_tile *tile, const blz_grid *grid, bool reduced, int64_t point)
{
    for (int axis = 0; axis < grid->count; axis++) {
        if (blz_axis_is_reduced(grid, axis) != reduced)
            continue;
        const int64_t extent = grid->extents[axis];
        const int64_t rest = point < extent ? 0 : point / extent;
        tile->coordinates[axis] = point - rest * extent;
        point = rest;
    }
}

static int64_t position_at(const blz_form *form, const blz_grid *grid, const int64_t *coordinates)
{
    int64_t position = form->offset;

    for (int axis = 0; axis < grid->count; axis++)
        position += form->strides[axis] * coordinates[axis];
    return position;
}

bool blz_tile_line(const blz_worker *w, const blz_form *form, int64_t *start, int64_t *step)
{
    const blz_grid *grid = &w->kernel->grid;
    const blz_tile *tile = &w->tile;
    int64_t points = 1; /* of the axes so far */
    int64_t end = tile->count;

    *start = position_at(form, grid, tile->coordinates);
    *step = tile->axis_count > 0 && tile->count > 1 ? form->strides[tile->axes[0]] : 0;
    for (int i = 0; i < tile->axis_count && end > points; i++) {
        const int axis = tile->axes[i];
        if (form->strides[axis] != *step * points)
            return false;
        end += tile->coordinates[axis] * points;
        points *= grid->extents[axis];
    }
    return true;
}

static void advance(const blz_worker *w, blz_rows *rows)
{
    const blz_tile *tile = &w->tile;
    const int64_t *extents = w->kernel->grid.extents;
    int64_t carry = rows->rows;

    rows->coordinates[tile->axes[0]] = 0;
    for (int i = 1; i < tile->axis_count; i++) {
        const int axis = tile->axes[i];
        rows->coordinates[axis] += carry;
        if (rows->coordinates[axis] < extents[axis])
            return;
        rows->coordinates[axis] = 0;
        carry = 1;
    }
}

bool blz_tile_next_rows(const blz_worker *w, const blz_form *form, blz_rows *rows)
{
    const blz_grid *grid = &w->kernel->grid;
    const blz_tile *tile = &w->tile;

    rows->done += rows->length * rows->rows;
    const int left = tile->count - rows->done;
    if (left == 0)
        return false;
    if (rows->done == 0 && blz_tile_line(w, form, &rows->start, &rows->steps.element)) {
        rows->length = left;
        rows->rows = 1;
        return true;
    }

    if (rows->done == 0)
        memcpy(rows->coordinates, tile->coordinates, sizeof rows->coordinates);
    else
        advance(w, rows);

    /* A tile that is no line has two axes or more. */
    const int first = tile->axes[0];
    const int second = tile->axes[1];
    rows->start = position_at(form, grid, rows->coordinates);
    rows->steps = (blz_steps){form->strides[first], form->strides[second]};
    rows->length = (int)blz_min(left, grid->extents[first] - rows->coordinates[first]);
    rows->rows = 1;
    if (rows->length == grid->extents[first])
        rows->rows =
            (int)blz_min(left / rows->length, grid->extents[second] - rows->coordinates[second]);
    return true;
}

static void add_shift(blz_worker *w, const blz_shift *shift)
{
    const int64_t step = !shift->span.uniform;
    const int count = w->tile.count;
    int64_t *positions = w->positions;

    if (shift->type == BLZ_INT32) {
        for (int i = 0; i < count; i++)
            positions[i] += ((const int32_t *)shift->span.data)[i * step];
    } else {
        for (int i = 0; i < count; i++)
            positions[i] += ((const int64_t *)shift->span.data)[i * step];
    }
}

void blz_tile_positions(blz_worker *w, const blz_form *form, const blz_shift *shift)
{
    for (blz_rows rows = {0}; blz_tile_next_rows(w, form, &rows);) {
        int64_t *position = w->positions + rows.done;
        for (int row = 0; row < rows.rows; row++) {
            int64_t next = rows.start + row * rows.steps.row;
            for (int i = 0; i < rows.length; i++, next += rows.steps.element)
                *position++ = next;
        }
    }
    if (shift)
        add_shift(w, shift);
}
