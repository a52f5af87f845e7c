/* What the host passes to the kernels that work on small matrices. */
#ifndef BLZ_ALGORITHM_KERNELS_DENSE_ARGUMENTS_H
#define BLZ_ALGORITHM_KERNELS_DENSE_ARGUMENTS_H

/* As cuBLAS numbers them. */
enum blz_orientation { BLZ_AS_STORED, BLZ_TRANSPOSED, BLZ_ADJOINT };

/* Where a factor lies in its buffer, in BLAS's terms. */
struct blz_factor {
    int64_t offset, leading, page_step;
    int64_t orientation;
};

struct blz_product {
    int64_t rows, columns, depth, pages;
    struct blz_factor left, right;
    int64_t is_hermitian; /* then only the upper triangle need be written */
};

enum { BLZ_MOST_SWEEPS = 60 }; /* of Jacobi's method, which needs about ten */

struct blz_page_work {
    int64_t rows, columns, pages;
    int64_t width; /* the columns of a right-hand side, or of U */
    int64_t team;  /* the threads that share a page: a power of two */
};

struct blz_pivoting_step {
    int64_t rows, columns;
    int64_t step; /* -1 before the first */
};

#endif
