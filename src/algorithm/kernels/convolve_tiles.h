/* Each block makes a tile of ROWS x COLUMNS outputs, one piece of the weights at a time. A thread
 * has ITEMS neighbouring outputs and slides a run of TAPS weights along them, so that it loads
 * ITEMS + TAPS - 1 values for ITEMS * TAPS terms.
 *
 * In a tile of one column the threads slide down it, and a piece's runs follow one another; ITEMS
 * is then odd, so that threads meet different banks. In any other they slide along the rows, and
 * the runs are the piece's rows. A piece has as many slots for weights as a block has threads. */
#if COLUMNS == 1
#define PITCH (ROWS + THREADS)
#define HELD_COLUMNS 1
#define ITEM_STEP 1
#define RUN_STEP TAPS
#else
#define PITCH (ROWS + BLZ_PIECE_RUNS)
#define HELD_COLUMNS (COLUMNS + TAPS - 1)
#define ITEM_STEP PITCH
#define RUN_STEP 1
#endif

/* The part of a tile that has values. */
typedef struct {
    int64_t corner, stride;
    int top, bottom, left, right;
} overlap;

FUNCTION overlap find_overlap(const struct blz_convolution_arguments *p, piece part, int64_t row,
                              int64_t column)
{
    const int64_t top = row + part.first[0];
    const int64_t left = column + part.first[1];
    overlap found;

    found.stride = p->axes[0].length;
    found.corner = part.values + left * found.stride + top;
    found.top = within(-top, PITCH);
    found.bottom = within(p->axes[0].length - top, ROWS + part.taps[0] - 1);
    found.left = within(-left, HELD_COLUMNS);
    found.right = within(p->axes[1].length - left, part.meets_values ? HELD_COLUMNS : 0);
    return found;
}

/* `rows` divides THREADS. */
FUNCTION void load_rows(IN_SHARED T *tile, GLOBAL const T *RESTRICT values, overlap held,
                        int first_row, int rows)
{
    const int row = first_row + (int)THREAD % rows;
    const int first_column = (int)THREAD / rows;
    const bool has_row = row >= held.top && row < held.bottom;
    const int64_t start = held.corner + first_column * held.stride + row;

    UNROLL
    for (int step = 0; step < HELD_COLUMNS; step += THREADS / rows) {
        const int column = first_column + step;
        const bool has_value = has_row && column >= held.left && column < held.right;
        const T value = has_value ? values[start + step * held.stride] : nothing(DILATES);

        if (step + THREADS / rows <= HELD_COLUMNS || column < HELD_COLUMNS)
            tile[column * PITCH + row] = value;
    }
}

FUNCTION void load_tile(IN_SHARED T *tile, GLOBAL const T *RESTRICT values, overlap held)
{
#if COLUMNS == 1
    UNROLL
    for (int row = 0; row < PITCH; row += THREADS)
        load_rows(tile, values, held, row, THREADS);
#else
    load_rows(tile, values, held, 0, ROWS);
    load_rows(tile, values, held, ROWS, BLZ_PIECE_RUNS);
#endif
}

FUNCTION int taps_in_run(piece part, int run)
{
    if (COLUMNS == 1)
        return part.taps[0] - run * TAPS;
    return run < part.taps[0] ? part.taps[1] : 0;
}

/* The weight for this thread's slot. */
FUNCTION T load_weight(GLOBAL const T *RESTRICT weights, int64_t stride, piece part)
{
    const int run = (int)THREAD / BLZ_RUN_TAPS;
    const int tap = (int)THREAD % BLZ_RUN_TAPS;

    if (tap >= TAPS || tap >= taps_in_run(part, run))
        return nothing(DILATES);
    return weights[part.weights - (COLUMNS == 1 ? run * TAPS + tap : tap * stride + run)];
}

FUNCTION void slide(T *sums, IN_SHARED const T *values, IN_SHARED const T *weights, int taps)
{
    T window[ITEMS + TAPS - 1];

    UNROLL
    for (int i = 0; i < ITEMS + TAPS - 1; i++)
        window[i] = values[i * ITEM_STEP];
    UNROLL
    for (int tap = 0; tap < TAPS; tap++) {
        const T weight = weights[tap];

        if (DILATES || (IGNORES_ZERO_WEIGHTS ? weight != 0 : tap < taps)) {
            UNROLL
            for (int item = 0; item < ITEMS; item++)
                sums[item] = with_term(DILATES, sums[item], window[item + tap], weight);
        }
    }
}

KERNEL(THREADS)
void blazer(GLOBAL const T *RESTRICT values, GLOBAL const T *RESTRICT weights,
            GLOBAL T *RESTRICT out, const struct blz_convolution_arguments p)
{
    SHARED T tile[HELD_COLUMNS * PITCH];
    SHARED T slots[THREADS] __attribute__((aligned(16)));
    SHARED int spoils_padding;
    const int thread = (int)THREAD;
    const int64_t rows = p.axes[0].outputs;
    const int64_t columns = p.axes[1].outputs;
    const uint32_t tiles_down = (uint32_t)((rows + ROWS - 1) / ROWS);
    const uint32_t tiles_across = (uint32_t)((columns + COLUMNS - 1) / COLUMNS);
    const uint32_t strip = (uint32_t)BLOCK / tiles_down;
    const int64_t row = (int64_t)((uint32_t)BLOCK % tiles_down) * ROWS;
    const int64_t column = (int64_t)(strip % tiles_across) * COLUMNS;
    const int64_t split = ONE_PIECE ? 0 : strip / tiles_across % (uint32_t)p.splits;
    const int64_t plane = strip / tiles_across / (ONE_PIECE ? 1 : (uint32_t)p.splits);
    const int own = COLUMNS == 1 ? thread * ITEMS : thread / ROWS * ITEMS * PITCH + thread % ROWS;
    const int64_t end = ONE_PIECE ? 1 : end_of_split(&p, split);
    T totals[ITEMS];

    if (thread == 0)
        spoils_padding = 0;
    UNROLL
    for (int item = 0; item < ITEMS; item++)
        totals[item] = nothing(DILATES);

    for (int64_t index = split * p.split_pieces; index < end; index++) {
        const piece part = find_piece(&p, index, plane);
        const overlap held = find_overlap(&p, part, row, column);
        const bool has_values = held.top < held.bottom && held.left < held.right;
        T sums[ITEMS];

        BARRIER();
        if (has_values) {
            const T weight = load_weight(weights, p.axes[0].taps, part);

            load_tile(tile, values, held);
            slots[thread] = weight;
            if (!DILATES && !(fabs(weight) < (T)INFINITY))
                spoils_padding = 1;
        }
        BARRIER();

        UNROLL
        for (int item = 0; item < ITEMS; item++)
            sums[item] = nothing(DILATES);
        for (int run = 0; has_values && taps_in_run(part, run) > 0; run++)
            slide(sums, tile + own + run * RUN_STEP, slots + run * BLZ_RUN_TAPS,
                  taps_in_run(part, run));
        UNROLL
        for (int item = 0; item < ITEMS; item++)
            totals[item] = joined(DILATES, totals[item], sums[item]);
    }

    BARRIER();
#if COLUMNS == 1
    /* Neighbouring threads are to write neighbouring outputs. */
    UNROLL
    for (int item = 0; item < ITEMS; item++)
        tile[own + item] = totals[item];
    BARRIER();
    UNROLL
    for (int item = 0; item < ITEMS; item++)
        totals[item] = tile[item * THREADS + thread];
#endif

    const int64_t own_row = row + thread % ROWS;
    const int64_t own_column = column + thread / ROWS * ITEMS;
    const int64_t start = split * p.output_count + (plane * columns + own_column) * rows + own_row;
    const int64_t step = COLUMNS == 1 ? THREADS : rows;
    const int64_t rest = COLUMNS == 1 ? (rows - own_row + THREADS - 1) / THREADS
                                      : columns - own_column;
    const int count = own_row < rows ? within(rest, ITEMS) : 0;

    if (spoils_padding) {
        for (int item = 0; item < count; item++)
            out[start + item * step] =
                plain_sum(DILATES, values, weights, &p, own_row + (COLUMNS == 1) * item * THREADS,
                          own_column + (COLUMNS > 1) * item, plane, split);
    } else {
        UNROLL
        for (int item = 0; item < ITEMS; item++) {
            if (item < count)
                out[start + item * step] = totals[item];
        }
    }
}
