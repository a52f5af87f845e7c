/* The LAPACK within OpenBLAS. Fortran takes the length of each text after the other arguments.
 *
 * Its error handler prints, or is the host's, so it must never be reached: no size is 0, and the
 * routines that reject NaN are given none. */
#ifndef BLZ_LIBRARY_DENSE_LAPACK_H
#define BLZ_LIBRARY_DENSE_LAPACK_H

#include "library/dense/binding.h"

/* Where real and complex routines differ in their arguments, each has an array that is half used.
 */
typedef struct {
    void (*getrf[BLZ_FLOAT_TYPES])(const int *m, const int *n, void *a, const int *lda, int *pivots,
                                   int *info);
    void (*getrs[BLZ_FLOAT_TYPES])(const char *form, const int *n, const int *width, const void *a,
                                   const int *lda, const int *pivots, void *b, const int *ldb,
                                   int *info, size_t);
    void (*potrf[BLZ_FLOAT_TYPES])(const char *triangle, const int *n, void *a, const int *lda,
                                   int *info, size_t);
    void (*geqrf[BLZ_FLOAT_TYPES])(const int *m, const int *n, void *a, const int *lda, void *tau,
                                   void *work, const int *room, int *info);
    void (*real_geqp3[BLZ_FLOAT_TYPES])(const int *m, const int *n, void *a, const int *lda,
                                        int *order, void *tau, void *work, const int *room,
                                        int *info);
    void (*complex_geqp3[BLZ_FLOAT_TYPES])(const int *m, const int *n, void *a, const int *lda,
                                           int *order, void *tau, void *work, const int *room,
                                           void *reals, int *info);
    void (*ungqr[BLZ_FLOAT_TYPES])(const int *m, const int *n, const int *k, void *a,
                                   const int *lda, const void *tau, void *work, const int *room,
                                   int *info);
    void (*real_gesdd[BLZ_FLOAT_TYPES])(const char *job, const int *m, const int *n, void *a,
                                        const int *lda, void *s, void *u, const int *ldu, void *vh,
                                        const int *ldvh, void *work, const int *room, int *integers,
                                        int *info, size_t);
    void (*complex_gesdd[BLZ_FLOAT_TYPES])(const char *job, const int *m, const int *n, void *a,
                                           const int *lda, void *s, void *u, const int *ldu,
                                           void *vh, const int *ldvh, void *work, const int *room,
                                           void *reals, int *integers, int *info, size_t);
    void (*syevd[BLZ_FLOAT_TYPES])(const char *job, const char *triangle, const int *n, void *a,
                                   const int *lda, void *w, void *work, const int *room,
                                   int *integers, const int *integer_room, int *info, size_t,
                                   size_t);
    void (*heevd[BLZ_FLOAT_TYPES])(const char *job, const char *triangle, const int *n, void *a,
                                   const int *lda, void *w, void *work, const int *room,
                                   void *reals, const int *real_room, int *integers,
                                   const int *integer_room, int *info, size_t, size_t);
    void (*real_geev[BLZ_FLOAT_TYPES])(const char *left_job, const char *right_job, const int *n,
                                       void *a, const int *lda, void *wr, void *wi, void *vl,
                                       const int *ldvl, void *vr, const int *ldvr, void *work,
                                       const int *room, int *info, size_t, size_t);
    void (*complex_geev[BLZ_FLOAT_TYPES])(const char *left_job, const char *right_job, const int *n,
                                          void *a, const int *lda, void *w, void *vl,
                                          const int *ldvl, void *vr, const int *ldvr, void *work,
                                          const int *room, void *reals, int *info, size_t, size_t);
} blz_lapack_routines;

extern blz_lapack_routines blz_lapack;

blz_status blz_lapack_load(void);

#endif
