/* Matrix products, page by page. The detail of both procedures is a struct blz_product, and their
 * two inputs have the output's type. */
#ifndef BLZ_LIBRARY_DENSE_PRODUCT_H
#define BLZ_LIBRARY_DENSE_PRODUCT_H

#include "device/procedure.h"

#include "algorithm/kernels/dense_arguments.h"

/* Blazer's own loops, for a small depth. */
extern const blz_procedure blz_direct_product_procedure;
/* By OpenBLAS, cuBLAS or CLBlast. Sizes, and on OpenCL positions, must fit an int. */
extern const blz_procedure blz_blas_product_procedure;
/* Loads the device's library, or names it. */
blz_status blz_blas_product_prepare(const blz_device *device);

blz_status blz_clblast_load(void);
blz_procedure_version blz_clblast_product;

#endif
