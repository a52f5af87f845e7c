/* A thread for each output of each split, where there are too few in a plane to fill a tile. */
KERNEL(THREADS)
void blazer(GLOBAL const T *RESTRICT values, GLOBAL const T *RESTRICT weights,
            GLOBAL T *RESTRICT out, const struct blz_convolution_arguments p)
{
    const int64_t at = (int64_t)BLOCK * THREADS + (int64_t)THREAD;
    const int64_t split = at / p.output_count;
    const int64_t output = at % p.output_count;
    const int64_t line = output / p.axes[0].outputs;

    if (split < p.splits)
        out[at] = plain_sum(DILATES, values, weights, &p, output % p.axes[0].outputs,
                            line % p.axes[1].outputs, line / p.axes[1].outputs, split);
}
