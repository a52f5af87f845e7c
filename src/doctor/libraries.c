/* Which optional libraries open. Each is asked through the loader that its functions use. */
#include "base/numbers.h"
#include "device/registry.h"
#include "doctor/report.h"
#include "library/dense/cublas.h"
#include "library/dense/cusolver.h"
#include "library/dense/lapack.h"
#include "library/dense/openblas.h"
#include "library/dense/product.h"
#include "library/files/matio.h"
#include "library/fourier/binding.h"
#include "library/fourier/cpu/fftw.h"
#include "library/sparse/cusparse.h"
#include "workers/mpi.h"

#include <stdio.h>

typedef struct {
    const char *name, *purpose;
    const blz_backend *backend; /* that it serves; NULL for any */
    blz_status (*load)(void);
} optional_library;

static blz_status load_matio(void)
{
    BLZ_TRY(blz_matio_enter());
    blz_matio_leave();
    return BLZ_OK;
}

static blz_status load_cusparse(void)
{
    blz_device *device;

    BLZ_TRY(blz_device_find(blz_cuda_backend.name, &device));
    return blz_cusparse_serves(device)
               ? BLZ_OK
               : blz_fail(BLZ_ERR_UNSUPPORTED, "cuSPARSE was not found, or is too old");
}

/* CUDA's libraries are large, so none is opened where nothing could use it. */
static void report_library(blz_text *report, const optional_library *library)
{
    char details[2 * BLZ_MESSAGE_SIZE];

    if (library->backend && blz_backend_absence(library->backend)) {
        snprintf(details, sizeof details, "there is no %s device", library->backend->name);
        blz_report_line(report, "untried", library->name, details);
    } else if (library->load() == BLZ_OK) {
        snprintf(details, sizeof details, "for %s", library->purpose);
        blz_report_line(report, "found", library->name, details);
    } else {
        snprintf(details, sizeof details, "%s; it is for %s", blz_last_error(), library->purpose);
        blz_report_line(report, "missing", library->name, details);
    }
}

void blz_report_libraries(blz_text *report)
{
    const optional_library libraries[] = {
        {"BLAS", "matrix products on the CPU", NULL, blz_openblas_load},
        {"LAPACK", "solves and factorisations on the CPU and OpenCL", NULL, blz_lapack_load},
        {"FFTW", "Fourier transforms on the CPU", NULL, blz_fftw_load},
        {"CLBlast", "matrix products on OpenCL", &blz_opencl_backend, blz_clblast_load},
        {"cuBLAS", "matrix products on CUDA", &blz_cuda_backend, blz_cublas_load},
        {"cuSOLVER", "solves and factorisations on CUDA", &blz_cuda_backend, blz_cusolver_load},
        {"cuFFT", "Fourier transforms on CUDA", &blz_cuda_backend, blz_cufft_binding.load},
        {"cuSPARSE", "faster sparse solves and products on CUDA", &blz_cuda_backend, load_cusparse},
        {"matio", "MAT files from C", NULL, load_matio},
        {"MPI", "workers and distributed arrays", NULL, blz_mpi_load},
    };

    blz_text_add(report, "\nOptional libraries\n");
    for (int i = 0; i < BLZ_COUNT_OF(libraries); i++)
        report_library(report, &libraries[i]);
}
