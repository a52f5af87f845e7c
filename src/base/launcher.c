#include "base/launcher.h"

#include "base/settings.h"

#include <limits.h>
#include <stdlib.h>

static int number_in(const char *variable, int otherwise)
{
    const char *text = blz_setting(variable);
    const long number = text ? strtol(text, NULL, 10) : -1;

    return number >= 0 && number <= INT_MAX ? (int)number : otherwise;
}

bool blz_launched_for_open_mpi(void)
{
    return blz_setting("OMPI_COMM_WORLD_SIZE") || blz_setting("PMIX_RANK");
}

bool blz_launched_for_other_mpi(void)
{
    return !blz_launched_for_open_mpi() && number_in("PMI_SIZE", 1) > 1;
}

int blz_local_rank(void)
{
    if (!blz_launched_for_open_mpi())
        return 0;
    return number_in("OMPI_COMM_WORLD_LOCAL_RANK", number_in("SLURM_LOCALID", 0));
}

int blz_local_size(void)
{
    const int size = number_in("OMPI_COMM_WORLD_LOCAL_SIZE", 1);

    return size > 0 ? size : 1;
}
