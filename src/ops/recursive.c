/* Each of the generator's two parts steps by a 3x3 matrix A, modulo a prime. With the values laid
 * out as a square, the one in row k of column j is the last row of A^(k + 1) times the state at the
 * head of that column. The host works out those two short tables, and the products are ordinary
 * element-wise operations, which fuse. */
#include "ops/recursive.h"

#include "base/numbers.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { ORDER = 3, FIRST_STATE = 12345, STREAM_BITS = 127, MOST_BITS = 40 };

/* Entries are below the modulus, which is below 2^32. */
typedef struct {
    uint64_t at[ORDER][ORDER];
    uint64_t modulus;
} matrix;

#define M1 UINT64_C(4294967087)
#define M2 UINT64_C(4294944443)

static const matrix steps[] = {{{{0, 1, 0}, {0, 0, 1}, {M1 - 810728, 1403580, 0}}, M1},
                               {{{0, 1, 0}, {0, 0, 1}, {M2 - 1370589, 0, 527612}}, M2}};

static matrix product(const matrix *a, const matrix *b)
{
    matrix out = {.modulus = a->modulus};

    for (int row = 0; row < ORDER; row++) {
        for (int column = 0; column < ORDER; column++) {
            uint64_t sum = 0;
            for (int k = 0; k < ORDER; k++)
                sum += a->at[row][k] * b->at[k][column] % out.modulus;
            out.at[row][column] = sum % out.modulus;
        }
    }
    return out;
}

static matrix power(matrix base, uint64_t exponent)
{
    matrix out = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, base.modulus};

    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1)
            out = product(&out, &base);
        base = product(&base, &base);
    }
    return out;
}

/* The state is the first column. Seed k starts 2^127 k steps after L'Ecuyer's first state. */
static matrix state_of(const matrix *step, const blz_random_state *stream)
{
    const matrix first = {{{FIRST_STATE}, {FIRST_STATE}, {FIRST_STATE}}, step->modulus};
    matrix jump = power(*step, stream->seed);

    for (int bit = 0; bit < STREAM_BITS && stream->seed > 0; bit++)
        jump = product(&jump, &jump);

    const matrix start = product(&jump, &first);
    const matrix advance = power(*step, stream->position);
    return product(&advance, &start);
}

/* Of value, factor * value, and so on: the last rows for a column, or the states for a row. */
static void make_tables(blz_scope *s, matrix value, const matrix *factor, const blz_shape *shape,
                        bool of_states, blz_array **tables)
{
    const int64_t count = blz_shape_numel(shape);
    uint32_t *entries = malloc(ORDER * (size_t)count * sizeof *entries);

    if (!entries) {
        blz_scope_check(s, blz_fail_host_memory());
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        for (int k = 0; k < ORDER; k++)
            entries[k * count + i] =
                (uint32_t)(of_states ? value.at[k][0] : value.at[ORDER - 1][k]);
        value = product(factor, &value);
    }
    for (int k = 0; k < ORDER; k++)
        tables[k] = blz_make_cast(s, blz_make_upload(s, BLZ_UINT32, shape, entries + k * count),
                                  BLZ_UINT64);
    free(entries);
}

static blz_array *with_word(blz_scope *s, blz_op op, blz_array *x, uint64_t word)
{
    return blz_make_op(s, op, x, blz_make_scalar(s, BLZ_UINT64, (double)word));
}

static blz_array *make_part(blz_scope *s, const matrix *step, int64_t rows, int64_t columns)
{
    const matrix leap = power(*step, (uint64_t)rows);
    blz_array *weights[ORDER] = {0};
    blz_array *states[ORDER] = {0};
    blz_array *sum = NULL;

    make_tables(s, *step, step, &(blz_shape){2, {rows, 1}}, false, weights);
    make_tables(s, state_of(step, &s->device->random), &leap, &(blz_shape){2, {1, columns}}, true,
                states);
    for (int k = 0; k < ORDER; k++) {
        blz_array *term = blz_make_op(s, BLZ_OP_MULTIPLY, weights[k], states[k]);
        /* A product falls short of 2^64 by more than the modulus, so the sum does not saturate. */
        term = k == 0 ? term : blz_make_op(s, BLZ_OP_ADD, term, sum);
        sum = with_word(s, BLZ_OP_MOD, term, step->modulus);
    }
    return sum;
}

/* The difference of the parts, from 1 to M1. */
static blz_array *make_words(blz_scope *s, const blz_shape *shape)
{
    const int64_t count = blz_shape_numel(shape);
    const int64_t rows = INT64_C(1) << (blz_log2_up(count) + 1) / 2;
    const int64_t columns = blz_divide_up(count, rows);
    const blz_map leading = {.count = count > 1, .axes = {{count, 1}}};

    blz_array *words = with_word(s, BLZ_OP_ADD, make_part(s, &steps[0], rows, columns), M1 - 1);
    words = blz_make_op(s, BLZ_OP_SUBTRACT, words, make_part(s, &steps[1], rows, columns));
    words = with_word(s, BLZ_OP_ADD, with_word(s, BLZ_OP_MOD, words, M1), 1);
    return blz_make_view(s, words, shape, &leading);
}

blz_array *blz_make_recursive_random(blz_scope *s, blz_distribution distribution, blz_type type,
                                     const blz_shape *shape)
{
    const int64_t count = blz_shape_numel(shape);

    if (count == 0)
        return blz_make_filled(s, type, shape, 0);
    if (count > INT64_C(1) << MOST_BITS)
        return blz_scope_fail(s, BLZ_ERR_LIMIT, "MRG32k3a draws at most 2^%d values in a call",
                              MOST_BITS);

    blz_array *values = blz_make_cast(s, make_words(s, shape), type);
    values =
        blz_make_op(s, BLZ_OP_MULTIPLY, values, blz_make_scalar(s, type, 1 / (double)(M1 + 1)));
    if (type == BLZ_SINGLE) /* which could round to 1 */
        values = blz_make_op(s, BLZ_OP_MIN, values, blz_make_scalar(s, type, 1 - FLT_EPSILON / 2));
    if (distribution == BLZ_NORMAL) {
        values = blz_make_op(s, BLZ_OP_ERFCINV, blz_make_op(s, BLZ_OP_ADD, values, values), NULL);
        values = blz_make_op(s, BLZ_OP_MULTIPLY, values, blz_make_scalar(s, type, -M_SQRT2));
    }
    if (values)
        s->device->random.position += (uint64_t)count;
    return values;
}
