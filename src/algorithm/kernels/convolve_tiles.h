/* Each block makes a tile of ROWS x COLUMNS outputs, one piece of the weights at a time. A thread
 * has ITEMS neighbouring outputs and slides a run of TAPS weights along them, so that it loads
 * ITEMS + TAPS - 1 values for ITEMS * TAPS terms.
 *
 * In a tile of one column the threads slide down it, and a piece's runs follow one another; ITEMS
 * is then odd, so that threads meet different banks. In any other they slide along the rows, and
 * the runs are the piece's rows. A piece has as many slots for weights as a block has threads.
 *
 * Distances within a tile fit in 32 bits, which halves the cost of loading it. */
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
    int64_t corner;
    int stride, top, bottom, left, right;
} overlap;

FUNCTION overlap find_overlap(const struct blz_convolution_arguments *p, piece part, int64_t row,
                              int64_t column)
{
    const int64_t top = row + part.first[0];
    const int64_t left = column + part.first[1];
    overlap found;

    found.stride = COLUMNS == 1 ? 0 : (int)p->axes[0].length;
    found.corner = part.values + left * p->axes[0].length + top;
    found.top = within(-top, PITCH);
    found.bottom = within(p->axes[0].length - top, ROWS + part.taps[0] - 1);
    found.left = within(-left, HELD_COLUMNS);
    found.right = within(p->axes[1].length - left, part.meets_values ? HELD_COLUMNS : 0);
    return found;
}

/* `rows` divides THREADS. A tile that `is_full` has all the values that it needs, and a row that
 * it does not need may hold anything. */
FUNCTION void load_rows(IN_SHARED T *tile, GLOBAL const T *RESTRICT values, overlap held,
                        int first_row, int rows, bool is_full)
{
    const int row = first_row + (int)(THREAD % rows);
    const int first_column = (int)(THREAD / rows);
    const uint32_t width = row >= held.top && row < held.bottom ? held.right - held.left : 0;
    GLOBAL const T *source = values + held.corner + first_column * held.stride +
                             (is_full ? min(row, held.bottom - 1) : row);

    UNROLL
    for (int step = 0; step < HELD_COLUMNS; step += THREADS / rows) {
        const int column = first_column + step;
        const bool has_value = is_full || (uint32_t)(column - held.left) < width;

        if (step + THREADS / rows <= HELD_COLUMNS || column < HELD_COLUMNS)
            tile[column * PITCH + row] = has_value ? *source : nothing(DILATES);
        source += THREADS / rows * held.stride;
    }
}

FUNCTION void load_tile(IN_SHARED T *tile, GLOBAL const T *RESTRICT values, overlap held,
                        bool is_full)
{
#if COLUMNS == 1
    UNROLL
    for (int row = 0; row < PITCH; row += THREADS)
        load_rows(tile, values, held, row, THREADS, is_full);
#else
    load_rows(tile, values, held, ROWS, BLZ_PIECE_RUNS, is_full);
    load_rows(tile, values, held, 0, ROWS, is_full);
#endif
}

FUNCTION int taps_in_run(piece part, int run)
{
    if (COLUMNS == 1)
        return part.taps[0] - run * TAPS;
    return run < part.taps[0] ? part.taps[1] : 0;
}

/* What is out of the ordinary in the weights so far. */
typedef struct {
    int has_gaps, spoils_padding;
} findings;

/* The values, and a weight for this thread's slot. */
FUNCTION void load_piece(IN_SHARED T *tile, IN_SHARED T *slots, IN_SHARED findings *found,
                         GLOBAL const T *RESTRICT values, GLOBAL const T *RESTRICT weights,
                         const struct blz_convolution_arguments *p, piece part, overlap held)
{
    const int run = (int)(THREAD / BLZ_RUN_TAPS);
    const int tap = (int)(THREAD % BLZ_RUN_TAPS);
    const bool has_weight = tap < TAPS && tap < taps_in_run(part, run);
    const int64_t place = COLUMNS == 1 ? run * TAPS + tap : tap * p->axes[0].taps + run;
    const T weight = weights[part.weights - (has_weight ? place : 0)];

    if (COLUMNS > 1 && held.top == 0 && held.bottom == ROWS + part.taps[0] - 1 && held.left == 0 &&
        held.right == HELD_COLUMNS)
        load_tile(tile, values, held, true);
    else
        load_tile(tile, values, held, false);

    slots[THREAD] = has_weight ? weight : nothing(DILATES);
    if (!DILATES && weight == 0 && p->ignored == BLZ_ZERO_WEIGHTS)
        found->has_gaps = 1;
    if (!DILATES && !(fabs(weight) < (T)INFINITY))
        found->spoils_padding = 1;
}

FUNCTION void slide(T *sums, IN_SHARED const T *values, IN_SHARED const T *weights, int taps,
                    bool has_gaps)
{
    T window[ITEMS + TAPS - 1];

    UNROLL
    for (int i = 0; i < ITEMS + TAPS - 1; i++)
        window[i] = values[i * ITEM_STEP];
    UNROLL
    for (int tap = 0; tap < TAPS; tap++) {
        const T weight = weights[tap];

        if (has_gaps ? weight != 0 : tap < taps) {
            UNROLL
            for (int item = 0; item < ITEMS; item++)
                sums[item] = with_term(DILATES, sums[item], window[item + tap], weight);
        }
    }
}

/* Whole runs without gaps are the rule, and get code without tests. */
FUNCTION void add_piece(T *sums, IN_SHARED const T *values, IN_SHARED const T *slots, piece part,
                        bool has_gaps)
{
    int run = 0;

    for (; !has_gaps && taps_in_run(part, run) >= (DILATES ? 1 : TAPS); run++)
        slide(sums, values + run * RUN_STEP, slots + run * BLZ_RUN_TAPS, TAPS, false);
    for (; !DILATES && taps_in_run(part, run) > 0; run++)
        slide(sums, values + run * RUN_STEP, slots + run * BLZ_RUN_TAPS, taps_in_run(part, run),
              has_gaps);
}

/* Where the sums fit in few registers, a fifth block on a multiprocessor hides more loads. */
#if ONE_PIECE && ITEMS == 16 && TAPS >= 8
CROWDED_KERNEL(THREADS, 5)
#else
KERNEL(THREADS)
#endif
void blazer(GLOBAL const T *RESTRICT values, GLOBAL const T *RESTRICT weights,
            GLOBAL T *RESTRICT out, const struct blz_convolution_arguments p)
{
    SHARED T tile[HELD_COLUMNS * PITCH];
    SHARED T slots[THREADS] __attribute__((aligned(16)));
    SHARED findings found;
    const uint32_t thread = (uint32_t)THREAD;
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
        found.has_gaps = found.spoils_padding = 0;
    BARRIER();
    UNROLL
    for (int item = 0; item < ITEMS; item++)
        totals[item] = nothing(DILATES);

    for (int64_t index = split * p.split_pieces; index < end; index++) {
        const piece part = find_piece(&p, index, plane);
        const overlap held = find_overlap(&p, part, row, column);
        const bool has_values = held.top < held.bottom && held.left < held.right;
        T sums[ITEMS];

        if (has_values)
            load_piece(tile, slots, &found, values, weights, &p, part, held);
        BARRIER();

        UNROLL
        for (int item = 0; item < ITEMS; item++)
            sums[item] = nothing(DILATES);
        if (has_values)
            add_piece(sums, tile + own, slots, part, found.has_gaps);
        UNROLL
        for (int item = 0; item < ITEMS; item++)
            totals[item] = ONE_PIECE ? sums[item] : joined(DILATES, totals[item], sums[item]);
        if (!ONE_PIECE || COLUMNS == 1)
            BARRIER();
    }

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
    const int step = COLUMNS == 1 ? THREADS : (int)rows;
    const int64_t rest =
        COLUMNS == 1 ? (rows - own_row + THREADS - 1) / THREADS : columns - own_column;
    const int count = own_row < rows ? within(rest, ITEMS) : 0;

    out += split * p.output_count + (plane * columns + own_column) * rows + own_row;
    if (found.spoils_padding) {
        for (int item = 0; item < count; item++)
            out[item * step] =
                plain_sum(DILATES, values, weights, &p, own_row + (COLUMNS == 1) * item * THREADS,
                          own_column + (COLUMNS > 1) * item, plane, split);
    } else {
        UNROLL
        for (int item = 0; item < ITEMS && item < count; item++, out += step)
            *out = totals[item];
    }
}
