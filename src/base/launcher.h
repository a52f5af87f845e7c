/* What mpirun or srun has told this process through its environment. Asking starts nothing. */
#ifndef BLZ_BASE_LAUNCHER_H
#define BLZ_BASE_LAUNCHER_H

#include <stdbool.h>

/* Whether Open MPI can make this process one of a job. */
bool blz_launched_for_open_mpi(void);
/* Whether it is one of several that another MPI's launcher has started. */
bool blz_launched_for_other_mpi(void);

/* Its place from 0 among the job's processes on this machine, and their number; 0 and 1 if alone.
 */
int blz_local_rank(void);
int blz_local_size(void);

#endif
