#include "mlang/table.h"

extern const blz_m_function blz_m_constructor_functions[];
extern const blz_m_function blz_m_sequence_functions[];
extern const blz_m_function blz_m_pattern_functions[];
extern const blz_m_function blz_m_random_functions[];
extern const blz_m_function blz_m_variate_functions[];

static const blz_m_function *const parts[] = {blz_m_constructor_functions, blz_m_sequence_functions,
                                              blz_m_pattern_functions,     blz_m_random_functions,
                                              blz_m_variate_functions,     NULL};

const blz_m_group blz_m_creation_group = {"Creating arrays", parts};
