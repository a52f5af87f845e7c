#include "mlang/table.h"

extern const blz_m_function blz_m_shape_functions[];
extern const blz_m_function blz_m_join_functions[];
extern const blz_m_function blz_m_flip_functions[];
extern const blz_m_function blz_m_repeat_functions[];
extern const blz_m_function blz_m_diagonal_functions[];
extern const blz_m_function blz_m_padding_functions[];
extern const blz_m_function blz_m_cell_functions[];
extern const blz_m_function blz_m_resampling_functions[];

static const blz_m_function *const parts[] = {
    blz_m_shape_functions,  blz_m_join_functions,       blz_m_flip_functions,
    blz_m_repeat_functions, blz_m_diagonal_functions,   blz_m_padding_functions,
    blz_m_cell_functions,   blz_m_resampling_functions, NULL};

const blz_m_group blz_m_shape_group = {"Shape", parts};
