/* The algorithms as loops over host memory. No result depends on the number of threads. */
#ifndef BLZ_ALGORITHM_CPU_VERSIONS_H
#define BLZ_ALGORITHM_CPU_VERSIONS_H

#include "algorithm/algorithm.h"

blz_status blz_cpu_scan(const blz_job *job);
blz_status blz_cpu_sort(const blz_job *job);
blz_status blz_cpu_find(const blz_job *job);
blz_status blz_cpu_search(const blz_job *job);
blz_status blz_cpu_scatter(const blz_job *job);
blz_status blz_cpu_tally(const blz_job *job);
blz_status blz_cpu_accumulate(const blz_job *job);

#endif
