#include "mlang/table.h"

extern const blz_m_function blz_m_smoothing_functions[];
extern const blz_m_function blz_m_neighbourhood_functions[];
extern const blz_m_function blz_m_translation_functions[];
extern const blz_m_function blz_m_rotation_functions[];
extern const blz_m_function blz_m_resizing_functions[];

static const blz_m_function *const parts[] = {
    blz_m_smoothing_functions, blz_m_neighbourhood_functions, blz_m_translation_functions,
    blz_m_rotation_functions,  blz_m_resizing_functions,      NULL};

const blz_m_group blz_m_images_group = {"Images", parts};
