/* X(...) */
#include "mlang/functions/indexing/subscripts.h"

/* X(I) has the shape of I, unless both are vectors: then it lies as X does. */
static blz_array *shape_linear_result(blz_m_call *call, blz_array *column, int64_t count)
{
    const blz_m_value *subscript = &call->args[1];
    const bool is_mask = blz_m_is_mask(subscript);
    const int x_dimension = blz_m_vector_dimension(&call->args[0]);
    const int dimension = blz_m_vector_dimension(subscript);

    if (count == 1)
        return column;
    if (is_mask && (blz_m_numel(subscript) == 1 || blz_m_is_placeholder(subscript)))
        return blz_m_reshape(call, column, 2, (const int64_t[]){count, count});
    if (!is_mask && dimension < 0)
        return blz_m_reshape(call, column, subscript->rank, subscript->dims);
    if (x_dimension >= 0)
        return blz_m_lay_along(call, column, x_dimension);
    return dimension < 0 ? column : blz_m_lay_along(call, column, dimension);
}

static void read_part(blz_m_call *call)
{
    const int count = call->count - 1;
    blz_subscript subscripts[BLZ_MAX_DIMS];
    blz_array *part = call->args[0].array;
    blz_array *made;

    if (count > 0 && blz_m_read_subscripts(call, count, subscripts)) {
        part = blz_m_keep(call, blz_index(part, 1, count, subscripts, &made), &made);
        if (count == 1 && !blz_m_is_colon(&call->args[1]))
            part = shape_linear_result(call, part, subscripts[0].count);
    }
    blz_m_return_array(call, part);
}

/* clang-format off */
const blz_m_function blz_m_reading_functions[] = {
    /* name      run        dispatch      inputs results data variant help */
    {"indexing", read_part, BLZ_M_SYNTAX, 1, -1, 1, 1, 0, "Y = X(I)\nY = X(I, J, ...)"},
    {0}};
/* clang-format on */
