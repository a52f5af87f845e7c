#include "kernel/layout.h"

#include "base/numbers.h"

#include <string.h>

enum {
    WARP = 32,
    LEAST_POINTS_FOR_LANES = 1 << 14, /* smaller kernels all share one variant */
    MOST_COST_FOR_LANES = 600,        /* unrolling more only slows the compiler */
    LEAST_THREAD_SHARE = 32,          /* of a reduction, before it is worth splitting */
    MOST_THREAD_SHARE = 1 << 13       /* bounds the rounding error of a thread's own sum */
};

/* Neighbouring threads should read neighbouring memory, so a strided reduction keeps them for
 * neighbouring outputs. */
static int64_t widest_team(const blz_geometry *geometry, int64_t inner)
{
    return blz_max(1, geometry->block_threads >> blz_log2_up(blz_min(inner, WARP)));
}

int64_t blz_layout_splits(const blz_geometry *geometry, int64_t inner, int64_t length,
                          int64_t outer)
{
    const int64_t team = widest_team(geometry, inner);
    const int64_t to_fill = blz_divide_up(geometry->busy_threads / team, inner * outer);
    const int64_t worthwhile = length / (team * LEAST_THREAD_SHARE);
    const int64_t needed = blz_divide_up(length, team * MOST_THREAD_SHARE);

    return blz_max(needed, worthwhile < 4 ? 1 : blz_min(to_fill, worthwhile));
}

static void choose_team(blz_layout *layout, const blz_grid *grid, const blz_geometry *geometry)
{
    const int64_t inner = blz_grid_inner(grid);
    const int64_t kept = blz_grid_points(grid, false);
    const int64_t share = blz_divide_up(blz_grid_points(grid, true), layout->lanes * grid->splits);
    int shift = blz_log2_up(blz_min(share, widest_team(geometry, inner)));

    /* Smaller teams spend less on combining, as long as there are threads enough. */
    for (; shift > 0; shift--) {
        const int64_t smaller = INT64_C(1) << (shift - 1);
        const bool breaks_up_reads = inner == 1 && smaller < WARP && share / smaller > 4;
        if (kept * grid->splits * smaller < geometry->busy_threads || breaks_up_reads ||
            share / smaller > MOST_THREAD_SHARE)
            break;
    }
    layout->team_shift = shift;
    layout->kept_blocks = blz_divide_up(kept, layout->block_threads >> shift);
}

bool blz_axis_is_last(const blz_grid *grid, int axis)
{
    for (int later = axis + 1; later < grid->count; later++) {
        if (blz_axis_is_reduced(grid, later) == blz_axis_is_reduced(grid, axis))
            return false;
    }
    return true;
}

static bool is_aligned(const blz_form *form, const blz_grid *grid, int lanes)
{
    for (int axis = 1; axis < grid->count; axis++) {
        if (form->strides[axis] % lanes != 0)
            return false;
    }
    return form->strides[0] == 1 && form->offset % lanes == 0;
}

static bool draws_random_values(const blz_kernel *kernel)
{
    const blz_routine *body = &kernel->routines[BLZ_BODY];

    for (int value = 0; value < body->count; value++) {
        if (body->code[value].kind == BLZ_IR_RANDOM && body->code[value].args[0] == BLZ_NO_VALUE)
            return true;
    }
    return false;
}

/* As many as make a vector of the widest element. */
static int lanes_for_memory(const blz_kernel *kernel)
{
    size_t widest = 4;

    for (int i = 0; i < kernel->input_count; i++) {
        if (blz_type_size(kernel->inputs[i].type) > widest)
            widest = blz_type_size(kernel->inputs[i].type);
    }
    for (int i = 0; i < kernel->output_count; i++) {
        if (blz_type_size((blz_type)kernel->outputs[i].type) > widest)
            widest = blz_type_size((blz_type)kernel->outputs[i].type);
    }
    return BLZ_VECTOR_BYTES / (int)widest;
}

static int choose_lanes(const blz_kernel *kernel, bool aligned)
{
    const blz_grid *grid = &kernel->grid;
    const int64_t points = blz_grid_points(grid, false) * blz_grid_points(grid, true);

    if (!aligned || points < LEAST_POINTS_FOR_LANES || kernel->cost > MOST_COST_FOR_LANES ||
        kernel->has_loops || (blz_grid_reduces(grid) && grid->reduced_begin > 0))
        return 1;

    /* A generator yields four values at a time, which outweighs scattered stores. */
    const bool random = draws_random_values(kernel);
    const int lanes = random ? 4 : lanes_for_memory(kernel);
    if (grid->extents[0] < lanes || (grid->extents[0] % lanes && !blz_axis_is_last(grid, 0)))
        return 1;
    for (int i = 0; i < kernel->output_count && !random; i++) {
        const blz_output *output = &kernel->outputs[i];
        if (output->routine == BLZ_BODY && !is_aligned(&kernel->forms[output->form], grid, lanes))
            return 1;
    }
    return lanes;
}

static void classify_forms(blz_layout *layout, const blz_kernel *kernel)
{
    for (int i = 0; i < kernel->form_count; i++) {
        const blz_form *form = &kernel->forms[i];
        blz_form_class *class = &layout->forms[i];

        *class = (blz_form_class){.aligned = layout->lanes > 1 &&
                                             is_aligned(form, &kernel->grid, layout->lanes)};
        for (int axis = 0; axis < kernel->grid.count; axis++) {
            const int64_t stride = form->strides[axis];
            if (stride != 0)
                class->strides[axis] = stride == 1 ? BLZ_STRIDE_ONE : BLZ_STRIDE_ANY;
        }
    }
}

static void find_stray_loads(blz_layout *layout, const blz_kernel *kernel,
                             const blz_routine *routine)
{
    for (int value = 0; value < routine->count; value++) {
        const blz_instruction *load = &routine->code[value];
        if (load->kind != BLZ_IR_LOAD || load->args[0] != BLZ_NO_VALUE)
            continue;

        const int64_t numel = kernel->inputs[load->slot].numel;
        if (!blz_form_fits(&kernel->forms[load->form], &kernel->grid, numel))
            layout->forms[load->form].strays = true;
    }
}

/* A vector that may stray is clamped whole, so it must lie wholly inside or outside. */
static void keep_stray_vectors_whole(blz_layout *layout, const blz_kernel *kernel)
{
    const blz_routine *body = &kernel->routines[BLZ_BODY];

    for (int value = 0; value < body->count; value++) {
        const blz_instruction *load = &body->code[value];
        if (load->kind == BLZ_IR_LOAD && layout->forms[load->form].strays &&
            kernel->inputs[load->slot].numel % layout->lanes != 0)
            layout->forms[load->form].aligned = false;
    }
}

void blz_layout_choose(blz_layout *layout, const blz_kernel *kernel, const blz_geometry *geometry,
                       bool aligned)
{
    const blz_grid *grid = &kernel->grid;

    layout->block_threads = geometry->block_threads;
    layout->lanes = choose_lanes(kernel, aligned);
    layout->ragged = grid->extents[0] % layout->lanes != 0;
    classify_forms(layout, kernel);
    find_stray_loads(layout, kernel, &kernel->routines[BLZ_BODY]);
    find_stray_loads(layout, kernel, &kernel->routines[BLZ_EPILOGUE]);
    keep_stray_vectors_whole(layout, kernel);

    if (blz_grid_reduces(grid)) {
        choose_team(layout, grid, geometry);
    } else {
        layout->team_shift = 0;
        layout->kept_blocks = blz_divide_up(blz_grid_points(grid, false),
                                            (int64_t)layout->lanes * layout->block_threads);
    }
}

blz_digest blz_layout_digest(const blz_layout *layout, const blz_kernel *kernel)
{
    const int header[] = {layout->block_threads, layout->lanes, layout->ragged};
    const blz_digest digest = blz_digest_add(kernel->structure, header, sizeof header);

    return blz_digest_add(digest, layout->forms,
                          (size_t)kernel->form_count * sizeof(blz_form_class));
}
