/* A recurrence in the type T. The oldest term is added first, so that only the last addition waits
 * for the previous output. */

static void TYPED(recur_line)(const T *inputs, const T *feedback, T *out,
                              const struct blz_recurrence_arguments *p)
{
    const int64_t step = p->inner;
    const int64_t order = p->order;
    const T nearest = feedback[0];
    T latest = out[0] = inputs[0];

    for (int64_t i = 1; i < p->length; i++) {
        T sum = inputs[i * step];

        for (int64_t k = blz_min(order, i) - 1; k > 0; k--)
            sum += feedback[k] * out[(i - k - 1) * step];
        latest = out[i * step] = sum + nearest * latest;
    }
}

static void TYPED(recur_together)(const T *inputs, const T *feedback, T *out,
                                  const struct blz_recurrence_arguments *p, int64_t lines)
{
    for (int64_t i = 0; i < p->length; i++) {
        T *sums = out + i * p->inner;

        memcpy(sums, inputs + i * p->inner, (size_t)lines * sizeof *sums);
        for (int64_t k = blz_min(p->order, i) - 1; k >= 0; k--) {
            const T *earlier = sums - (k + 1) * p->inner;
            const T weight = feedback[k];
#pragma omp simd
            for (int64_t line = 0; line < lines; line++)
                sums[line] += weight * earlier[line];
        }
    }
}

static void TYPED(recur)(void *context, int worker, int64_t task)
{
    enum { FEWEST_TOGETHER = 8 };
    const blz_cpu_recurrence *work = context;
    const struct blz_recurrence_arguments *p = work->job->detail;
    const T *feedback = work->job->inputs[1].memory;
    const int64_t end = blz_min((task + 1) * work->share, work->groups);

    (void)worker;
    for (int64_t group = task * work->share; group < end; group++) {
        const int64_t first = group % work->groups_across * BLZ_CPU_NEIGHBOUR_LINES;
        const int64_t lines = blz_min(p->inner - first, BLZ_CPU_NEIGHBOUR_LINES);
        const int64_t start = group / work->groups_across * p->inner * p->length + first;
        const T *inputs = (const T *)work->job->inputs[0].memory + start;
        T *out = (T *)work->job->output.memory + start;

        if (lines >= FEWEST_TOGETHER)
            TYPED(recur_together)(inputs, feedback, out, p, lines);
        for (int64_t line = 0; lines < FEWEST_TOGETHER && line < lines; line++)
            TYPED(recur_line)(inputs + line, feedback, out + line, p);
    }
}
