/* Solves the rows of a triangular matrix in steps. A step has THREADS rows at most, none of which
 * needs another of its step; if they are few, several threads share each. */
KERNEL(THREADS)
void blazer(GLOBAL const PLACE *RESTRICT starts, GLOBAL const PLACE *RESTRICT places,
            GLOBAL const number *RESTRICT values, GLOBAL const number *RESTRICT b,
            GLOBAL const PLACE *RESTRICT order, GLOBAL const PLACE *RESTRICT step_starts,
            GLOBAL number *x, const struct blz_substitution_arguments p)
{
    SHARED number shares[THREADS];
    const int thread = (int)THREAD;
    const int64_t first_step = p.first_step + (int64_t)BLOCK % p.blocks * p.steps;
    const int64_t column_start = (int64_t)BLOCK / p.blocks * p.size;

    b += column_start;
    x += column_start;
    for (int64_t step = first_step; step < first_step + p.steps; step++) {
        const int rows = (int)(step_starts[step + 1] - step_starts[step]);
        int shift = 0;

        while (2 << shift <= 2 * BLZ_MOST_LANES && rows << (shift + 1) <= THREADS)
            shift++;
        const int lanes = 1 << shift;
        const int lane = thread & (lanes - 1);
        const bool has_row = thread >> shift < rows;
        const PLACE row = has_row ? order[step_starts[step] + (thread >> shift)] : 0;
        const PLACE from = starts[row] + (PLACE)p.is_upper;
        const PLACE to = has_row ? starts[row + 1] - (PLACE)!p.is_upper : from;
        number sum = {{0}};

        for (int64_t at = (int64_t)from + lane; at < to; at += lanes)
            sum = plus(sum, times(values[at], x[places[at]]));
        shares[thread] = sum;
        BARRIER();
        if (has_row && lane == 0) {
            for (int other = 1; other < lanes; other++)
                sum = plus(sum, shares[thread + other]);
            x[row] = over(minus(b[row], sum), values[p.is_upper ? from - 1 : to]);
        }
        GLOBAL_BARRIER();
    }
}
