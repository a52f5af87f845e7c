/* Functions that make one array of several. */
#include "mlang/call.h"

enum { GIVEN_DIMENSION = -1 };

static bool fits_beside(const blz_m_value *part, const blz_m_value *other, int dimension)
{
    for (int d = 0; d < part->rank || d < other->rank; d++) {
        if (d != dimension && blz_m_dim(part, d) != blz_m_dim(other, d))
            return false;
    }
    return true;
}

/* The first part with elements; failing that, the first that is not []. */
static const blz_m_value *leading_part(int count, const blz_m_value *parts)
{
    const blz_m_value *leader = parts;

    for (int i = 0; i < count; i++) {
        if (blz_m_numel(&parts[i]) > 0)
            return &parts[i];
        if (blz_m_is_placeholder(leader))
            leader = &parts[i];
    }
    return leader;
}

/* An empty part that does not fit is given a shape that does, so that its class still counts. */
static blz_array *part_to_join(blz_m_call *call, const blz_m_value *part, const blz_m_value *leader,
                               int dimension)
{
    blz_array *array = blz_m_array(call, part);
    const bool is_blank = part->rank == 2 && part->dims[0] + part->dims[1] <= 1;
    int64_t dims[BLZ_MAX_DIMS];

    if (!is_blank || dimension >= BLZ_MAX_DIMS || fits_beside(part, leader, dimension))
        return array;
    for (int d = 0; d < BLZ_MAX_DIMS; d++)
        dims[d] = d == dimension ? 0 : blz_m_dim(leader, d);
    return blz_m_reshape(call, array, BLZ_MAX_DIMS, dims);
}

static blz_array *joined(blz_m_call *call, int dimension, int count, const blz_m_value *parts)
{
    const blz_m_value *leader = leading_part(count, parts);
    blz_array **arrays = blz_m_allocate(call, (size_t)count, sizeof(blz_array *));

    for (int i = 0; arrays && i < count; i++)
        arrays[i] = part_to_join(call, &parts[i], leader, dimension);
    return blz_m_join(call, dimension, count, arrays);
}

static void concatenate(blz_m_call *call)
{
    const int first = call->function->variant == GIVEN_DIMENSION;
    const int count = call->count - first;
    const blz_m_value *parts = call->args + first;
    bool any_on_device = false;
    bool all_numeric = true;

    for (int i = 0; i < count; i++) {
        any_on_device |= parts[i].kind == BLZ_M_DEVICE;
        all_numeric &= blz_m_is_numeric(&parts[i]);
    }
    if (!any_on_device || !all_numeric) {
        call->outcome = BLZ_M_ON_HOST;
        return;
    }

    const int dimension = first ? blz_m_dimension_at(call, 0) : call->function->variant;
    blz_m_return_array(call, joined(call, dimension, count, parts));
}

/* Whether the blocks of each row of a cell have one height. */
static bool rows_are_level(const blz_m_value *cell)
{
    const int64_t rows = cell->dims[0];

    for (int64_t i = rows; i < rows * cell->dims[1]; i++) {
        if (cell->fields[i].dims[0] != cell->fields[i - rows].dims[0])
            return false;
    }
    return true;
}

/* Joins each line of a grid of blocks into one block, which leaves a smaller grid in its place. */
static void join_lines(blz_m_call *call, blz_m_value *blocks, blz_shape *grid, int dimension)
{
    const int64_t length = grid->dims[dimension];
    blz_m_value *line = blz_m_allocate(call, (size_t)length, sizeof *line);
    int64_t stride = 1;

    for (int d = 0; d < dimension; d++)
        stride *= grid->dims[d];
    grid->dims[dimension] = 1;

    const int64_t lines = blz_shape_numel(grid);
    for (int64_t i = 0; i < lines && blz_m_ok(call); i++) {
        const int64_t first = i % stride + i / stride * stride * length;
        for (int64_t k = 0; k < length; k++)
            line[k] = blocks[first + k * stride];
        blocks[i] = blz_m_argument(joined(call, dimension, (int)length, line));
    }
}

static void cell_to_array(blz_m_call *call)
{
    const blz_m_value *cell = &call->args[0];
    const int64_t count = blz_m_numel(cell);
    blz_shape grid;

    if (cell->kind != BLZ_M_CELL)
        blz_m_fail(call, BLZ_ERR_TYPE, "the input must be a cell array");
    if (!blz_m_ok(call) || !blz_m_check(call, blz_shape_make(cell->rank, cell->dims, &grid)))
        return;

    blz_m_value *blocks = blz_m_allocate(call, (size_t)count, sizeof *blocks);
    for (int64_t i = 0; blocks && i < count; i++) {
        blocks[i] = cell->fields[i];
        if (!blz_m_is_numeric(&blocks[i]))
            blz_m_fail(call, BLZ_ERR_TYPE, "a gpuArray joins only numeric and logical arrays");
    }
    if (!blocks || !blz_m_ok(call))
        return;
    if (rows_are_level(cell))
        join_lines(call, blocks, &grid, 1);
    for (int d = 0; d < grid.rank; d++)
        join_lines(call, blocks, &grid, d);
    blz_m_return_array(call, blocks[0].array);
}

static void block_diagonal(blz_m_call *call)
{
    blz_shape shape = {2, {0, 0}};

    for (int i = 0; i < call->count && blz_m_ok(call); i++) {
        const blz_m_value *block = &call->args[i];
        if (block->rank > 2)
            blz_m_fail(call, BLZ_ERR_SIZE, "input %d is not a matrix", i + 1);
        const int64_t dims[] = {shape.dims[0] + block->dims[0], shape.dims[1] + block->dims[1]};
        blz_m_check(call, blz_m_ok(call) ? blz_shape_make(2, dims, &shape) : BLZ_OK);
    }

    blz_array *matrix = blz_m_filled(call, BLZ_DOUBLE, &shape, 0);
    blz_subscript part[] = {{.kind = BLZ_SUBSCRIPT_RANGE, .start = 1, .step = 1},
                            {.kind = BLZ_SUBSCRIPT_RANGE, .start = 1, .step = 1}};
    for (int i = 0; i < call->count && blz_m_ok(call); i++) {
        for (int d = 0; d < 2; d++) {
            part[d].start += part[d].count;
            part[d].count = call->args[i].dims[d];
        }
        matrix = blz_m_assign(call, matrix, 2, part, blz_m_array(call, &call->args[i]));
    }
    blz_m_return_array(call, matrix);
}

/* clang-format off */
const blz_m_function blz_m_join_functions[] = {
    /* name      run             dispatch   inputs results data variant help */
    {"vertcat",  concatenate,    BLZ_M_METHOD, 1, -1, 1, 0, 0,
     "Y = vertcat (A, B, ...)\nY = [A; B; ...]"},
    {"horzcat",  concatenate,    BLZ_M_METHOD, 1, -1, 1, 0, 1,
     "Y = horzcat (A, B, ...)\nY = [A, B, ...]"},
    {"cat",      concatenate,    BLZ_M_METHOD, 1, -1, 1, 0, GIVEN_DIMENSION,
     "Y = cat (DIM, A, B, ...)"},
    {"cell2mat", cell_to_array,  BLZ_M_METHOD, 1,  1, 1, 0, 0, "Y = cell2mat (C)"},
    {"blkdiag",  block_diagonal, BLZ_M_METHOD, 1, -1, 1, 0, 0, "Y = blkdiag (A, B, ...)"},
    {0}};
/* clang-format on */
