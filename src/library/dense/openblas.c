/* The host may have this same library loaded, so its threads are left as they are. */
#include "library/dense/openblas.h"

#include "base/numbers.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

blz_blas_routines blz_blas;
static blz_loading loading;
static void *library;

/* OpenBLAS calls its own routines by name. Where the process has others of those names, as MATLAB
 * has with 64-bit integers, it must look in itself first. Sanitizers refuse to load it that way. */
static void *open_library(void)
{
    static const char file[] = "libopenblas.so.0";
    const bool has_rival = dlsym(RTLD_DEFAULT, "dgemm_") || dlsym(RTLD_DEFAULT, "dgetrf_");
    void *loaded = dlopen(file, RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD);

    return loaded ? loaded : dlopen(file, RTLD_NOW | RTLD_LOCAL | (has_rival ? RTLD_DEEPBIND : 0));
}

static void load(void)
{
    static const blz_typed_routine routines[] = {
        {"?gemm_", "?gemm_", blz_blas.gemm}, {"?gemv_", "?gemv_", blz_blas.gemv},
        {"?syrk_", "?herk_", blz_blas.herk}, {"?trsm_", "?trsm_", blz_blas.trsm},
        {"?trsv_", "?trsv_", blz_blas.trsv},
    };
    const char *(*configuration)(void) = NULL;

    library = open_library();
    blz_bind_function(&loading, library, BLZ_OPENBLAS_TITLE, "openblas_get_config",
                      (void *)&configuration);
    if (configuration && strstr(configuration(), "USE64BITINT"))
        snprintf(loading.failure, sizeof loading.failure,
                 BLZ_OPENBLAS_TITLE " was built with 64-bit integers");
    blz_bind_routines(&loading, library, BLZ_OPENBLAS_TITLE, "dszc", routines,
                      BLZ_COUNT_OF(routines));
}

blz_status blz_openblas_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, load);
    return blz_loading_status(&loading);
}

void *blz_openblas_library(void)
{
    return library;
}
