#include "mlang/table.h"

extern const blz_m_function blz_m_sort_functions[];
extern const blz_m_function blz_m_sortedness_functions[];
extern const blz_m_function blz_m_search_functions[];
extern const blz_m_function blz_m_set_functions[];

static const blz_m_function *const parts[] = {blz_m_sort_functions, blz_m_sortedness_functions,
                                              blz_m_search_functions, blz_m_set_functions, NULL};

const blz_m_group blz_m_sorting_group = {"Sorting and sets", parts};
