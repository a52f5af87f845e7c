#include "mlang/table.h"

extern const blz_m_function blz_m_factorisation_functions[];
extern const blz_m_function blz_m_fitting_functions[];
extern const blz_m_function blz_m_matrix_operator_functions[];
extern const blz_m_function blz_m_page_functions[];
extern const blz_m_function blz_m_pagefun_functions[];
extern const blz_m_function blz_m_system_functions[];

static const blz_m_function *const parts[] = {blz_m_matrix_operator_functions,
                                              blz_m_system_functions,
                                              blz_m_factorisation_functions,
                                              blz_m_fitting_functions,
                                              blz_m_page_functions,
                                              blz_m_pagefun_functions,
                                              NULL};

const blz_m_group blz_m_linalg_group = {"Linear algebra", parts};
