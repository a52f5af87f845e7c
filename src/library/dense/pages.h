/* Many small factorisations at once, on any device. These procedures are run at once, and have a
 * struct blz_page_work whose `team` they choose themselves. */
#ifndef BLZ_LIBRARY_DENSE_PAGES_H
#define BLZ_LIBRARY_DENSE_PAGES_H

#include "device/procedure.h"

#include "algorithm/kernels/dense_arguments.h"

/* Outputs, each stored by rows: square pages, whose diagonals become their pivots, and their
 * right-hand sides, which become the solutions. */
extern const blz_procedure blz_elimination_procedure;
/* Outputs, likewise by rows: the pages, which become U; S; and unless `width` is 0, V. */
extern const blz_procedure blz_jacobi_procedure;

/* Whether these beat a call of the library for each page. */
bool blz_elimination_suits(const blz_device *device, const struct blz_page_work *work);
bool blz_jacobi_suits(const blz_device *device, const struct blz_page_work *work);

#endif
