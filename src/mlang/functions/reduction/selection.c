/* Order statistics of many ranges at once, by a wavelet matrix. The elements are replaced by their
 * ranks. Each pass moves those without the highest remaining bit before those with it, keeping
 * their order, and narrows each range to the side that holds its answer. */
#include "base/numbers.h"
#include "mlang/algorithms.h"
#include "mlang/functions/reduction/windows.h"

enum { KEYS, STARTS, ENDS, RANKS, FOUND, STATE_COUNT };

/* How many of the first `ends` elements are low. */
static blz_array *lows_before(blz_m_call *call, blz_array *running, blz_array *ends)
{
    blz_array *last = blz_m_with(call, "max", blz_m_with(call, "minus", ends, 1), 0);

    return blz_m_binary(call, "times", blz_m_gather(call, running, last),
                        blz_m_with(call, "gt", ends, 0));
}

/* Where a boundary, with so many low elements before it, lies after the pass. */
static blz_array *moved(blz_m_call *call, blz_array *boundary, blz_array *lows, blz_array *all_lows,
                        blz_array *is_high)
{
    blz_array *highs = blz_m_binary(call, "minus", boundary, lows);

    return blz_m_select(call, is_high, blz_m_binary(call, "plus", all_lows, highs), lows);
}

static void narrow(blz_m_call *call, blz_array **state, double bit)
{
    blz_array *keys = state[KEYS];
    const int64_t count = blz_m_count_of(keys);
    blz_array *is_high = blz_m_with(call, "ge", keys, bit);
    blz_array *is_low = blz_m_unary(call, "not", is_high);
    blz_array *running = blz_m_scan(call, BLZ_SUM, is_low, 0);
    blz_array *all_lows = blz_m_slice(call, running, 0, count - 1, 1, 1);

    blz_array *lows = blz_m_binary(call, "minus", running, is_low);
    blz_array *targets = moved(call, blz_m_places(call, 0, count), lows, all_lows, is_high);
    blz_array *rests = blz_m_binary(call, "minus", keys, blz_m_with(call, "times", is_high, bit));
    state[KEYS] = blz_m_scatter(call, keys, targets, rests);

    blz_array *to_start = lows_before(call, running, state[STARTS]);
    blz_array *to_end = lows_before(call, running, state[ENDS]);
    blz_array *within = blz_m_binary(call, "minus", to_end, to_start);
    blz_array *goes_high = blz_m_binary(call, "ge", state[RANKS], within);
    state[STARTS] = moved(call, state[STARTS], to_start, all_lows, goes_high);
    state[ENDS] = moved(call, state[ENDS], to_end, all_lows, goes_high);
    state[RANKS] =
        blz_m_binary(call, "minus", state[RANKS], blz_m_binary(call, "times", within, goes_high));
    state[FOUND] =
        blz_m_binary(call, "plus", state[FOUND], blz_m_with(call, "times", goes_high, bit));
}

blz_array *blz_m_select_in_ranges(blz_m_call *call, blz_array *x, blz_array *starts,
                                  blz_array *ends, blz_array *ranks)
{
    blz_array *order = blz_m_sort_order(call, blz_m_flatten(call, x), 0, false);
    const int64_t count = blz_m_count_of(order);
    blz_array *keys = blz_m_scatter(call, order, order, blz_m_places(call, 0, count));
    blz_array *state[STATE_COUNT] = {keys, starts, ends, ranks, blz_m_scalar(call, 0)};

    /* Only the latest state is held. */
    blz_m_call held = blz_m_open_part(call);
    for (int bit = blz_log2_up(count) - 1; bit >= 0 && blz_m_ok(call); bit--) {
        blz_m_call next = blz_m_open_part(call);
        blz_m_call pass = blz_m_open_part(call);

        narrow(&pass, state, (double)(INT64_C(1) << bit));
        blz_m_close_part(&next, &pass, STATE_COUNT, state);
        blz_m_end(&held);
        held = next;
        blz_m_check(call, blz_m_ok(&held) ? blz_evaluate(STATE_COUNT, state) : held.status);
    }
    blz_array *found = blz_m_gather(call, x, blz_m_gather(call, order, state[FOUND]));
    blz_m_end(&held);
    return found;
}
