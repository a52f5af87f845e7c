/* A recurrence of a small ORDER, with a thread for each chunk of each line. A history is the latest
 * ORDER outputs, the newest first.
 *
 * The first stage finds the history that each chunk would leave had it started from rest, and the
 * matrix by which a chunk passes a history on. The second makes those the true histories, and the
 * third runs each chunk from its own. The first two work in twice the precision: in a narrow
 * filter their terms are far larger than their sums.
 *
 * `histories` has the matrix's columns, and then a history for each chunk but the lines' last. */
enum { BATCH = 8 };

FUNCTION void summarise(GLOBAL const number *RESTRICT inputs, const number *weights,
                        GLOBAL wide *RESTRICT histories, const struct blz_recurrence_arguments *p,
                        int64_t at)
{
    const bool is_column = at < ORDER;
    const int64_t job = is_column ? 0 : at - ORDER;
    const int64_t start = start_of_line(p, job % p->lines) + job / p->lines * p->chunk * p->inner;
    number next = inputs[start];
    wide history[ORDER];

    UNROLL
    for (int k = 0; k < ORDER; k++)
        history[k] = widened(real_number(at == k ? 1 : 0));
    for (int64_t i = 0; i < p->chunk; i++) {
        wide sum = widened(is_column ? real_number(0) : next);

        next = inputs[start + (i + 1) * p->inner];
        UNROLL
        for (int k = ORDER - 1; k >= 0; k--) {
            sum = plus_wide_product(sum, widened(weights[k]), history[k]);
            history[k] = k > 0 ? history[k - 1] : settled(sum);
        }
    }
    UNROLL
    for (int k = 0; k < ORDER; k++)
        histories[at * ORDER + k] = history[k];
}

/* BLZ_MAX_HELD_ORDER threads take a line, and each has one row of the matrix. */
FUNCTION void carry(GLOBAL wide *RESTRICT histories, IN_SHARED wide *latest,
                    const struct blz_recurrence_arguments *p, int64_t at)
{
    const int thread = (int)THREAD;
    const int row = thread % BLZ_MAX_HELD_ORDER;
    const int64_t line = at / BLZ_MAX_HELD_ORDER;
    const bool has_work = row < ORDER && line < p->lines;
    const int64_t first = has_work ? (ORDER + line) * ORDER + row : 0;
    const int64_t step = has_work ? p->lines * ORDER : 0;
    wide matrix[ORDER];
    wide sum = histories[first];

    UNROLL
    for (int k = 0; k < ORDER; k++)
        matrix[k] = histories[k * ORDER + row % ORDER];
    for (int64_t chunk = 1; chunk < p->chunks - 1; chunk++) {
        latest[thread] = sum;
        sum = histories[first + chunk * step];
        BARRIER();
        UNROLL
        for (int k = 0; k < ORDER; k++)
            sum = plus_wide_product(sum, matrix[k], latest[thread - row + k]);
        sum = settled(sum);
        if (has_work)
            histories[first + chunk * step] = sum;
        BARRIER();
    }
}

/* Only `known` outputs came before. */
FUNCTION number advance(number *history, const number *weights, number input, int64_t known)
{
    UNROLL
    for (int k = ORDER - 1; k >= 0; k--) {
        if (k < known)
            input = plus_product(input, weights[k], history[k]);
        history[k] = k > 0 ? history[k - 1] : input;
    }
    return input;
}

FUNCTION void finish(GLOBAL const number *RESTRICT inputs, const number *weights,
                     GLOBAL const wide *RESTRICT histories, GLOBAL number *RESTRICT out,
                     const struct blz_recurrence_arguments *p, int64_t at)
{
    const int64_t start = start_of_line(p, at % p->lines);
    int64_t i = at / p->lines * p->chunk;
    const int64_t end = min(i + p->chunk, p->length);
    number history[ORDER];

    UNROLL
    for (int k = 0; k < ORDER; k++)
        history[k] = i > 0 ? histories[(ORDER + at - p->lines) * ORDER + k].high : real_number(0);
    for (; i < ORDER && i < end; i++)
        out[start + i * p->inner] = advance(history, weights, inputs[start + i * p->inner], i);
    for (; i + BATCH <= end; i += BATCH) {
        number batch[BATCH];

        UNROLL
        for (int j = 0; j < BATCH; j++)
            batch[j] = inputs[start + (i + j) * p->inner];
        UNROLL
        for (int j = 0; j < BATCH; j++)
            out[start + (i + j) * p->inner] = advance(history, weights, batch[j], ORDER);
    }
    for (; i < end; i++)
        out[start + i * p->inner] = advance(history, weights, inputs[start + i * p->inner], ORDER);
}

KERNEL(THREADS)
void blazer(GLOBAL const number *RESTRICT inputs, GLOBAL const number *RESTRICT feedback,
            GLOBAL wide *RESTRICT histories, GLOBAL number *RESTRICT out,
            const struct blz_recurrence_arguments p)
{
    const int64_t at = (int64_t)BLOCK * THREADS + (int64_t)THREAD;
#if CARRIES
    SHARED wide latest[THREADS];

    carry(histories, latest, &p, at);
#else
    number weights[ORDER];

    UNROLL
    for (int k = 0; k < ORDER; k++)
        weights[k] = feedback[k];
    if (SUMMARISES && at < ORDER + (p.chunks - 1) * p.lines)
        summarise(inputs, weights, histories, &p, at);
    if (!SUMMARISES && at < p.chunks * p.lines)
        finish(inputs, weights, histories, out, &p, at);
#endif
}
