/* The loops for one real type. loops.c includes this once for each, having defined T, TYPED(name)
 * and, for a floating-point type, EPSILON. All are undefined again at the end. */

#ifdef EPSILON
#include "device/cpu/real_loops.h"
/* Each after those that it uses. */
/* clang-format off */
#include "kernel/scalar/real.h"
#include "kernel/scalar/powers.h"
#include "kernel/scalar/series.h"
#include "kernel/scalar/angles.h"
#include "kernel/scalar/erf.h"
#include "kernel/scalar/gamma.h"
#include "kernel/scalar/incomplete.h"
#include "kernel/scalar/temme.h"
#include "kernel/scalar/bessel.h"
/* clang-format on */
#define IF_REAL YES
#define IF_INTEGER NO
#else
#define IF_REAL NO
#define IF_INTEGER YES
#endif

#ifdef HOLDS_LOGICAL
#define IF_TRUTH YES
#else
#define IF_TRUTH NO
#endif

#ifdef HOLDS_EXACT
#define IF_EXACT YES
#else
#define IF_EXACT NO
#endif

BLZ_OPS(DEFINE_OP)
CONVERSIONS(DEFINE_CONVERSION)

static void TYPED(copy_row)(T *to, int64_t to_step, const T *from, int64_t from_step, int length)
{
    /* NOLINTNEXTLINE(bugprone-branch-clone): it cannot see into OpenMP loops */
    if (to_step == 1 && from_step == 1) {
        EACH(i, length)
            to[i] = from[i];
    } else if (to_step == 1 && from_step == 0) {
        const T value = *from;
        EACH(i, length)
            to[i] = value;
    } else if (to_step == 1 && from_step == 2) {
        EACH(i, length)
            to[i] = from[2 * i];
    } else {
        for (int i = 0; i < length; i++)
            to[i * to_step] = from[i * from_step];
    }
}

static void TYPED(copy)(void *to, blz_steps to_steps, const void *from, blz_steps from_steps,
                        int length, int rows)
{
    T *target = to;
    const T *source = from;

    if (length < SHORTEST_ROW && rows > length) {
        for (int i = 0; i < length; i++)
            TYPED(copy_row)
        (target + i * to_steps.element, to_steps.row, source + i * from_steps.element,
         from_steps.row, rows);
        return;
    }
    for (int row = 0; row < rows; row++)
        TYPED(copy_row)
    (target + row * to_steps.row, to_steps.element, source + row * from_steps.row,
     from_steps.element, length);
}

static void TYPED(gather)(void *to, const void *from, const int64_t *positions, int count)
{
    T *target = to;
    const T *source = from;

    for (int i = 0; i < count; i++)
        target[i] = source[positions[i]];
}

static const blz_typed_loops TYPED(loops) = {
    .apply = {BLZ_OPS(LIST_OP)},
    .convert = {CONVERSIONS(LIST_CONVERSION)},
    .copy = TYPED(copy),
    .gather = TYPED(gather),
#ifdef EPSILON
    .vector_call = {TYPED(call_unary), TYPED(call_binary)},
    .draw = {[BLZ_THREEFRY] = TYPED(draw_threefry), [BLZ_PHILOX] = TYPED(draw_philox)},
#endif
};

#undef T
#undef TYPED
#undef EPSILON
#undef HOLDS_LOGICAL
#undef HOLDS_EXACT
#undef IF_REAL
#undef IF_INTEGER
#undef IF_TRUTH
#undef IF_EXACT
