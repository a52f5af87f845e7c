/* A host that has routines of its own with BLAS's and LAPACK's names, as MATLAB has with 64-bit
 * integers, and an FFTW of its own. Neither Blazer nor the libraries that it loads may call them.
 */
#include "blazer.h"

#include <stdio.h>
#include <stdlib.h>

#define RIVAL(name)                                                                                \
    BLZ_API void name(void)                                                                        \
    {                                                                                              \
        fputs("the host's " #name " was called\n", stderr);                                        \
        _Exit(EXIT_FAILURE);                                                                       \
    }

RIVAL(dgemm_)
RIVAL(dgemv_)
RIVAL(dgeqrf_)
RIVAL(dlarfg_)
RIVAL(dnrm2_)
RIVAL(fftw_execute)
RIVAL(fftw_the_planner)

int main(void)
{
    const int64_t dims[] = {200, 200};
    blz_array *a = NULL, *q = NULL, *r = NULL, *product = NULL, *spectrum = NULL;
    blz_status status = blz_random(NULL, BLZ_NORMAL, BLZ_DOUBLE, 2, dims, &a);

    if (status == BLZ_OK)
        status = blz_qr(a, false, &q, &r, NULL);
    if (status == BLZ_OK)
        status = blz_matmul(q, r, &product);
    if (status == BLZ_OK)
        status = blz_fft(product, BLZ_EVERY_DIMENSION, &spectrum);
    if (status == BLZ_OK)
        status = blz_evaluate(1, &spectrum);
    if (status == BLZ_ERR_UNSUPPORTED)
        puts(blz_last_error());
    blz_release(a);
    blz_release(q);
    blz_release(r);
    blz_release(product);
    blz_release(spectrum);
    return status == BLZ_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
