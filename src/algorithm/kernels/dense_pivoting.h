/* QR with column pivoting, in LAPACK's form. In each step one block picks the longest column and
 * makes its reflector; then each column after it has a block that reflects it and measures what is
 * left. The largest element is not far from 1, so squares stay in range. */

/* Gives the sum to every thread. */
FUNCTION number block_sum(IN_SHARED number *parts, number own)
{
    BARRIER();
    parts[THREAD] = own;
    for (int gap = THREADS / 2; gap > 0; gap /= 2) {
        BARRIER();
        if ((int)THREAD < gap)
            parts[THREAD] = add_product(parts[THREAD], number_of(1, 0), parts[THREAD + gap]);
    }
    BARRIER();
    return parts[0];
}

#if CHOOSING
/* Shorter columns are far below the rounding errors, and their squares would underflow. */
#define SHORTEST (real)(sizeof(real) == 4 ? 1e-15 : 1e-145)

/* The first of the longest columns from `first` on, for every thread. */
FUNCTION int longest_column(IN_SHARED int *best, GLOBAL const real *squares, int first, int end)
{
    int own = first;

    for (int j = first + (int)THREAD; j < end; j += THREADS)
        own = squares[j] > squares[own] ? j : own;
    best[THREAD] = own;
    for (int gap = THREADS / 2; gap > 0; gap /= 2) {
        BARRIER();
        if ((int)THREAD < gap) {
            const int rival = best[THREAD + gap];
            if (squares[rival] > squares[own] || (squares[rival] == squares[own] && rival < own))
                own = best[THREAD] = rival;
        }
    }
    BARRIER();
    return best[0];
}

KERNEL(THREADS)
void blazer(GLOBAL number *a, GLOBAL number *scales, GLOBAL int32_t *order, GLOBAL real *squares,
            const struct blz_pivoting_step p)
{
    SHARED number parts[THREADS];
    SHARED int candidates[THREADS];
    const int chosen = longest_column(candidates, squares, (int)p.step, (int)p.columns);
    GLOBAL number *x = a + p.step * p.rows;
    real own = 0;

    for (int64_t i = THREAD; i < p.rows; i += THREADS) {
        swap(&x[i], &a[chosen * p.rows + i]);
        own = i > p.step ? add_square(own, x[i]) : own;
    }
    GLOBAL_BARRIER();

    const number head = x[p.step];
    const real below = real_part(block_sum(parts, number_of(own, 0)));
    const real length = -copysign(sqrt(add_square(below, head)), real_part(head));
    const bool is_reduced = (below == 0 && imaginary_part(head) == 0) || fabs(length) < SHORTEST;
    const number divisor = number_of(real_part(head) - length, imaginary_part(head));

    for (int64_t i = p.step + 1 + THREAD; i < p.rows && !is_reduced; i += THREADS)
        x[i] = over(x[i], divisor);
    if (THREAD == 0) {
        const int32_t displaced = order[p.step];
        order[p.step] = order[chosen];
        order[chosen] = displaced;
        scales[p.step] = is_reduced ? number_of(0, 0) : over(divisor, number_of(-length, 0));
        x[p.step] = is_reduced ? head : number_of(length, 0);
    }
}
#else
KERNEL(THREADS)
void blazer(GLOBAL number *a, GLOBAL number *scales, GLOBAL int32_t *order, GLOBAL real *squares,
            const struct blz_pivoting_step p)
{
    SHARED number parts[THREADS];
    const int64_t column = p.step + 1 + BLOCK;
    const bool reflects = p.step >= 0;
    const int64_t first = reflects ? p.step : 0;
    GLOBAL const number *v = a + first * p.rows;
    GLOBAL number *x = a + column * p.rows;
    number overlap = number_of(0, 0);
    real own = 0;

    for (int64_t i = first + THREAD; i < p.rows && reflects; i += THREADS)
        overlap = add_product(overlap, i == first ? number_of(1, 0) : conjugated(v[i]), x[i]);
    overlap = block_sum(parts, overlap);

    for (int64_t i = first + THREAD; i < p.rows; i += THREADS) {
        number value = x[i];
        if (reflects) {
            const number factor = scaled(times(conjugated(scales[first]), overlap), -1);
            x[i] = value = add_product(value, factor, i == first ? number_of(1, 0) : v[i]);
        }
        own = i > p.step ? add_square(own, value) : own;
    }
    own = real_part(block_sum(parts, number_of(own, 0)));
    if (THREAD == 0)
        squares[column] = own;
    if (THREAD == 0 && !reflects)
        order[column] = (int32_t)column + 1;
}
#endif
