/* The part of cuBLAS that Blazer uses. Its default math mode never rounds to TF32. */
#ifndef BLZ_LIBRARY_DENSE_CUBLAS_H
#define BLZ_LIBRARY_DENSE_CUBLAS_H

#include "library/dense/binding.h"

enum { BLZ_CUBLAS_LOWER, BLZ_CUBLAS_UPPER };
enum { BLZ_CUBLAS_LEFT };

typedef struct {
    int (*create)(void **handle);
    int (*gemm[BLZ_FLOAT_TYPES])(void *handle, int a_form, int b_form, int m, int n, int k,
                                 const void *alpha, const void *a, int lda, const void *b, int ldb,
                                 const void *beta, void *c, int ldc);
    int (*gemm_pages[BLZ_FLOAT_TYPES])(void *handle, int a_form, int b_form, int m, int n, int k,
                                       const void *alpha, const void *a, int lda, long long a_step,
                                       const void *b, int ldb, long long b_step, const void *beta,
                                       void *c, int ldc, long long c_step, int pages);
    int (*herk[BLZ_FLOAT_TYPES])(void *handle, int triangle, int form, int n, int k,
                                 const void *alpha, const void *a, int lda, const void *beta,
                                 void *c, int ldc);
    int (*trsm[BLZ_FLOAT_TYPES])(void *handle, int side, int triangle, int form, int is_unit, int m,
                                 int n, const void *alpha, const void *a, int lda, void *b,
                                 int ldb);
    int (*trsv[BLZ_FLOAT_TYPES])(void *handle, int triangle, int form, int is_unit, int n,
                                 const void *a, int lda, void *x, int x_step);
} blz_cublas_routines;

extern blz_cublas_routines blz_cublas;

blz_status blz_cublas_load(void);
/* The version of CUDA that the loaded library belongs to, such as 12. */
int blz_cublas_major(void);
/* As blz_cuda_enter and blz_cuda_leave. Each device has one handle, under its lock, which outlives
 * a reset as the context does. */
blz_status blz_cublas_enter(blz_device *device, void **handle);
blz_status blz_cublas_leave(int result, const char *action);

#endif
