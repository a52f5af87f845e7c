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

#endif
