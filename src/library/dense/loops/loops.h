/* The CPU's loops over small matrices, for REAL and IS_COMPLEX, as the table named LOOPS. */
#include "library/dense/small.h"

#define FUNCTION static inline
#define GLOBAL

#include "algorithm/kernels/dense_numbers.h"
#include "algorithm/kernels/dense_product.h"

static void multiply_pages(const blz_job *job, int64_t first, int64_t end)
{
    const struct blz_product p = *(const struct blz_product *)job->detail;
    const number *left = job->inputs[0].memory;
    const number *right = job->inputs[1].memory;
    number *out = (number *)job->output.memory + first * p.rows * p.columns;

    for (int64_t page = first; page < end; page++) {
        for (int64_t column = 0; column < p.columns; column++) {
            for (int64_t row = 0; row < p.rows; row++)
                *out++ = product_element(left, right, p, page, row, column);
        }
    }
}

const blz_small_loops LOOPS = {multiply_pages};
