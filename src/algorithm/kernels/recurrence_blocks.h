/* A recurrence of any order, with a block for each line. Its threads take THREADS outputs at a
 * time: each adds the terms of earlier stretches, and then those of this one as they are made. */
KERNEL(THREADS)
void blazer(GLOBAL const number *RESTRICT inputs, GLOBAL const number *RESTRICT feedback,
            GLOBAL number *out, const struct blz_recurrence_arguments p)
{
    SHARED number made[THREADS];
    SHARED number weights[THREADS];
    const int thread = (int)THREAD;
    const int64_t start = start_of_line(&p, (int64_t)BLOCK);

    weights[thread] = thread < p.order ? feedback[thread] : real_number(0);
    for (int64_t first = 0; first < p.length; first += THREADS) {
        const int count = (int)min(p.length - first, (int64_t)THREADS);
        const int64_t i = first + min(thread, count - 1);
        number sum = inputs[start + i * p.inner];

        for (int64_t j = max(i - p.order, (int64_t)0); j < first; j++)
            sum = plus_product(sum, feedback[i - j - 1], out[start + j * p.inner]);
        for (int j = 0; j < count; j++) {
            if (thread == j)
                made[j] = sum;
            BARRIER();
            if (thread > j && thread - j <= p.order)
                sum = plus_product(sum, weights[thread - j - 1], made[j]);
        }
        if (thread < count)
            out[start + i * p.inner] = sum;
        GLOBAL_BARRIER();
    }
}
