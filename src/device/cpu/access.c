/* Loads, stores and positions for a tile. Contiguous memory is used where it lies. */
#include "base/numbers.h"
#include "device/cpu/worker.h"

#include <string.h>

static bool is_within(int64_t position, int64_t bound)
{
    return (uint64_t)position < (uint64_t)bound;
}

static bool rows_are_within(const blz_rows *rows, int64_t bound)
{
    const int64_t along = (rows->length - 1) * rows->steps.element;
    const int64_t across = (rows->rows - 1) * rows->steps.row;

    return rows->start + blz_min(along, 0) + blz_min(across, 0) >= 0 &&
           rows->start + blz_max(along, 0) + blz_max(across, 0) < bound;
}

blz_span blz_cpu_position(blz_worker *w, const blz_instruction *position, void *out)
{
    const blz_form *form = &w->kernel->forms[position->form];
    const blz_type type = (blz_type)position->type;
    int64_t start;
    int64_t step;

    if (blz_tile_line(w, form, &start, &step) && step == 0) {
        const blz_number number = blz_number_from_integer(type, start);
        memcpy(out, &number, blz_type_size(type));
        return (blz_span){out, true};
    }
    blz_tile_positions(w, form, NULL);
    const blz_operands operands = {.in = {w->positions, w->positions, w->positions}};
    blz_cpu_loops->types[BLZ_INT64]->convert[type]((size_t)w->tile.count, out, &operands);
    return (blz_span){out, false};
}

static void mark_row(uint8_t *inside, int length, int64_t start, int64_t step, int64_t bound)
{
    if (step != 1) {
        for (int i = 0; i < length; i++)
            inside[i] = is_within(start + i * step, bound);
        return;
    }
    const int64_t first = blz_min(length, blz_max(0, -start));
    const int64_t end = blz_min(length, blz_max(first, bound - start));
    memset(inside, 0, (size_t)length);
    memset(inside + first, 1, (size_t)(end - first));
}

blz_span blz_cpu_within(blz_worker *w, const blz_instruction *within, void *out)
{
    const blz_parameter *parameter = &w->kernel->parameters[within->slot];
    const int64_t bound =
        parameter->type == BLZ_INT32 ? parameter->number.i32 : parameter->number.i64;
    uint8_t *inside = out;

    for (blz_rows rows = {0}; blz_tile_next_rows(w, &w->kernel->forms[within->form], &rows);) {
        if (rows.length == w->tile.count &&
            (rows.steps.element == 0 || rows_are_within(&rows, bound))) {
            inside[0] = is_within(rows.start, bound);
            return (blz_span){out, true};
        }
        for (int row = 0; row < rows.rows; row++)
            mark_row(inside + rows.done + (ptrdiff_t)row * rows.length, rows.length,
                     rows.start + row * rows.steps.row, rows.steps.element, bound);
    }
    return (blz_span){out, false};
}

/* The real components of one part of an array. */
typedef struct {
    char *first;
    int64_t size, parts;
    const blz_typed_loops *loops;
} components;

static components components_of(void *memory, blz_type type, int part)
{
    const blz_type real = blz_real_type(type);
    const int64_t size = (int64_t)blz_type_size(real);

    return (components){(char *)memory + part * size, size, blz_part_count(type),
                        blz_cpu_loops->types[real]};
}

static char *component_at(const components *array, int64_t position)
{
    return array->first + position * array->parts * array->size;
}

static blz_steps component_steps(const components *array, blz_steps steps)
{
    return (blz_steps){steps.element * array->parts, steps.row * array->parts};
}

static blz_span gather(blz_worker *w, const components *array, int64_t numel, void *out)
{
    for (int i = 0; i < w->tile.count; i++)
        w->positions[i] = is_within(w->positions[i], numel) ? w->positions[i] * array->parts : 0;
    array->loops->gather(out, array->first, w->positions, w->tile.count);
    return (blz_span){out, false};
}

/* The one element that a whole tile looks up; NULL if its lanes may differ. */
static const char *shared_element(const blz_worker *w, const blz_instruction *load,
                                  const components *array, const blz_shift *shift)
{
    int64_t start;
    int64_t step;

    if (!shift || !shift->span.uniform ||
        !blz_tile_line(w, &w->kernel->forms[load->form], &start, &step) || step != 0)
        return NULL;
    start += shift->type == BLZ_INT32 ? *(const int32_t *)shift->span.data
                                      : *(const int64_t *)shift->span.data;
    return component_at(array, is_within(start, w->kernel->inputs[load->slot].numel) ? start : 0);
}

/* As is a short part of a concatenation, for most tiles. Such lanes are thrown away. */
static bool lies_outside(const blz_worker *w, const blz_form *form, int64_t numel)
{
    int64_t start;
    int64_t step;

    if (!blz_tile_line(w, form, &start, &step))
        return false;

    const int64_t end = start + step * (w->tile.count - 1);
    return blz_max(start, end) < 0 || blz_min(start, end) >= numel;
}

blz_span blz_cpu_load(blz_worker *w, const blz_instruction *load, const blz_shift *shift, void *out)
{
    const blz_input *input = &w->kernel->inputs[load->slot];
    const blz_form *form = &w->kernel->forms[load->form];
    const components array = components_of(w->launch->memory[load->slot], input->type, load->part);
    const char *shared = shared_element(w, load, &array, shift);
    blz_rows rows = {0};

    if (shared)
        return (blz_span){shared, true};
    while (!shift && blz_tile_next_rows(w, form, &rows) && rows_are_within(&rows, input->numel)) {
        const char *start = component_at(&array, rows.start);
        const blz_steps steps = component_steps(&array, rows.steps);

        if (rows.length == w->tile.count && (steps.element == 0 || steps.element == 1))
            return (blz_span){start, steps.element == 0};
        array.loops->copy((char *)out + rows.done * array.size, (blz_steps){1, rows.length}, start,
                          steps, rows.length, rows.rows);
    }
    if (rows.done == w->tile.count)
        return (blz_span){out, false};
    if (!shift && lies_outside(w, form, input->numel))
        return (blz_span){array.first, true};

    blz_tile_positions(w, form, shift);
    return gather(w, &array, input->numel, out);
}

static components output_components(const blz_worker *w, int slot, int part)
{
    const blz_output *output = &w->kernel->outputs[slot];
    components array = components_of(w->launch->memory[w->kernel->input_count + slot],
                                     (blz_type)output->type, part);

    if (output->routine == BLZ_EPILOGUE && w->split > 0)
        array.first = component_at(&array, w->split * blz_grid_points(&w->kernel->grid, false));
    return array;
}

void *blz_cpu_output_target(const blz_worker *w, int slot)
{
    const components array = output_components(w, slot, 0);
    int64_t start;
    int64_t step;

    if (array.parts > 1 ||
        !blz_tile_line(w, &w->kernel->forms[w->kernel->outputs[slot].form], &start, &step) ||
        step != 1)
        return NULL;
    return component_at(&array, start);
}

void blz_cpu_store(blz_worker *w, int slot, const blz_span *values)
{
    const blz_output *output = &w->kernel->outputs[slot];

    for (int part = 0; part < blz_part_count((blz_type)output->type); part++) {
        const components array = output_components(w, slot, part);
        const blz_span value = values[output->parts[part]];
        const int64_t step = !value.uniform;

        for (blz_rows rows = {0}; blz_tile_next_rows(w, &w->kernel->forms[output->form], &rows);) {
            char *to = component_at(&array, rows.start);
            if (to == value.data && !value.uniform) /* computed in place */
                break;
            array.loops->copy(to, component_steps(&array, rows.steps),
                              (const char *)value.data + rows.done * step * array.size,
                              (blz_steps){step, step * rows.length}, rows.length, rows.rows);
        }
    }
}
