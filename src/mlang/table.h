/* The groups that the table is made of: one for each folder of functions/. */
#ifndef BLZ_MLANG_TABLE_H
#define BLZ_MLANG_TABLE_H

#include "mlang/mlang.h"

typedef struct {
    const char *title;
    const blz_m_function *const *parts; /* ending in NULL; each ends in a row with no name */
} blz_m_group;

extern const blz_m_group blz_m_applying_group;
extern const blz_m_group blz_m_creation_group;
extern const blz_m_group blz_m_device_group;
extern const blz_m_group blz_m_elementwise_group;
extern const blz_m_group blz_m_exchange_group;
extern const blz_m_group blz_m_filtering_group;
extern const blz_m_group blz_m_fourier_group;
extern const blz_m_group blz_m_images_group;
extern const blz_m_group blz_m_indexing_group;
extern const blz_m_group blz_m_interpolation_group;
extern const blz_m_group blz_m_kernels_group;
extern const blz_m_group blz_m_linalg_group;
extern const blz_m_group blz_m_query_group;
extern const blz_m_group blz_m_reduction_group;
extern const blz_m_group blz_m_shape_group;
extern const blz_m_group blz_m_sorting_group;
extern const blz_m_group blz_m_sparse_group;
extern const blz_m_group blz_m_statistics_group;
extern const blz_m_group blz_m_workers_group;

/* Lists of names, ending in NULL: functions that only the host has. */
extern const char *const blz_m_fallback_names[];
extern const char *const blz_m_host_names[];

#endif
