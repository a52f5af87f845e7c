/* The CPU's loops over small matrices, for REAL and IS_COMPLEX, as the table named LOOPS. */
#include "library/dense/small.h"

#include <tgmath.h>

#define FUNCTION static inline
#define GLOBAL

#include "algorithm/kernels/dense_numbers.h"

#include "algorithm/kernels/dense_elimination.h"
#include "algorithm/kernels/dense_jacobi.h"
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

static const member ALONE = {0, 1};

static void solve_pages(const blz_job *job, int64_t first, int64_t end)
{
    const struct blz_page_work *p = job->detail;
    const int order = (int)p->rows, width = (int)p->width;

    for (int64_t page = first; page < end; page++) {
        number *a = (number *)job->outputs[0].memory + page * order * order;
        number *b = (number *)job->outputs[1].memory + page * order * width;

        for (int step = 0; step < order; step++)
            a[step * order + step] = eliminate(a, b, order, width, step, ALONE);
        substitute(a, b, order, width, ALONE);
    }
}

static void decompose_pages(const blz_job *job, int64_t first, int64_t end)
{
    const struct blz_page_work p = *(const struct blz_page_work *)job->detail;
    const blz_operand *out = job->outputs;

    for (int64_t page = first; page < end; page++) {
        const factors f = factors_of(out[0].memory, out[1].memory, out[2].memory, p, page);
        bool has_rotated = true;

        start_factors(f, ALONE);
        for (int sweep = 0; sweep < BLZ_MOST_SWEEPS && has_rotated; sweep++) {
            has_rotated = false;
            for (int turn = 0; turn < turns_of(f); turn++)
                has_rotated |= rotate_pairs(f, turn, ALONE);
        }
        finish_factors(f);
    }
}

const blz_small_loops LOOPS = {multiply_pages, solve_pages, decompose_pages};
