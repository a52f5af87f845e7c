/* Ranks, and what else comes from runs of equal values. */
#include "mlang/algorithms.h"
#include "mlang/functions/elementwise/formulas.h"
#include "mlang/functions/statistics/statistics.h"

typedef enum { FRACTIONAL, COMPETITION, MODIFIED, ORDINAL, DENSE } tie_rule;

/* For each place of the sorted lines: where its element came from, and the least and the greatest
 * rank in its run. Each NaN is a run. */
typedef struct {
    int dimension;
    blz_array *order, *least, *greatest;
} runs;

static runs runs_of(blz_m_call *call, blz_array *x, int dimension)
{
    blz_array *order = blz_m_sort_order(call, x, dimension, false);
    blz_array *sorted = blz_m_take(call, x, dimension, order);
    blz_array *before = blz_m_run_starts(call, sorted, dimension);
    blz_array *after = blz_m_run_starts(call, blz_m_reversed(call, sorted, dimension), dimension);
    blz_array *length = blz_m_scalar(call, (double)blz_m_size_of(x, dimension));

    return (runs){dimension, order, shifted(call, before, 1),
                  minus(call, length, blz_m_reversed(call, after, dimension))};
}

static blz_array *ranks_by(blz_m_call *call, const runs *r, tie_rule rule)
{
    blz_array *places = blz_m_sort_order(call, r->order, r->dimension, false);
    blz_array *ranks = rule == MODIFIED ? r->greatest : r->least;

    if (rule == ORDINAL)
        return shifted(call, places, 1);
    if (rule == FRACTIONAL)
        ranks = scaled(call, plus(call, r->least, r->greatest), 0.5);
    if (rule == DENSE) {
        blz_array *own = blz_m_places(call, r->dimension, blz_m_size_of(places, r->dimension));
        blz_array *is_new = blz_m_binary(call, "gt", r->least, own);
        ranks = blz_m_scan(call, BLZ_SUM, blz_m_floating(call, is_new), r->dimension);
    }
    return blz_m_take(call, ranks, r->dimension, places);
}

static tie_rule read_rule(blz_m_call *call)
{
    static const char *const rules[] = {"fractional", "competition", "modified",
                                        "ordinal",    "dense",       NULL};

    if (call->count == 3 && call->args[2].kind == BLZ_M_TEXT)
        return (tie_rule)blz_m_choice(call, &call->args[2], rules, "the rule for ties");

    const int64_t number = blz_m_whole_at(call, 2, FRACTIONAL, "the rule for ties");
    if (number >= FRACTIONAL && number <= DENSE)
        return (tie_rule)number;
    blz_m_fail(call, BLZ_ERR_ARGUMENT, "the rule for ties must be from 0 to 4");
    return FRACTIONAL;
}

static void ranks(blz_m_call *call)
{
    blz_array *x = blz_m_operand(call, 0);
    const int dimension =
        blz_m_read_options(call, x, 1, blz_m_parameter(call, 1) ? 2 : 1, 0).dimension;
    const tie_rule rule = read_rule(call);
    const runs r = runs_of(call, x, dimension);

    blz_m_return_array(call, ranks_by(call, &r, rule));
}

static void tied_ranks(blz_m_call *call)
{
    const int dimension = blz_m_default_dimension(&call->args[0]);
    blz_array *x = blz_m_operand(call, 0);
    const blz_type type = blz_real_type(blz_m_type_of(x)) == BLZ_SINGLE ? BLZ_SINGLE : BLZ_DOUBLE;
    const runs r = runs_of(call, x, dimension);
    blz_array *y = except(call, ranks_by(call, &r, FRACTIONAL), blz_m_unary(call, "isnan", x), NAN);

    blz_m_return_array(call, blz_m_convert(call, y, type));
    if (call->wanted > 1) { /* each of a run's n elements adds its share of (n^3 - n) / 2 */
        blz_array *n = shifted(call, minus(call, r.greatest, r.least), 1);
        blz_array *shares = scaled(call, shifted(call, times(call, n, n), -1), 0.5);
        blz_array *sum = blz_m_reduce(call, BLZ_SUM, shares, blz_m_along(dimension).dimensions);
        blz_m_return_array(call, blz_m_convert(call, sum, type));
    }
}

static void rank_correlation(blz_m_call *call)
{
    blz_m_value ranked[2] = {{0}};
    blz_type type = BLZ_DOUBLE;

    for (int i = 0; i < call->count; i++) {
        const runs r =
            runs_of(call, blz_m_operand(call, i), blz_m_default_dimension(&call->args[i]));
        ranked[i] = blz_m_argument(ranks_by(call, &r, FRACTIONAL));
        if (blz_real_type(call->args[i].type) == BLZ_SINGLE)
            type = BLZ_SINGLE;
    }

    blz_array *rho = blz_m_apply(call, "corr", call->count, ranked);
    if (blz_m_numel(&call->args[0]) == 1) /* Octave's rule for scalars */
        rho = blz_m_scalar(call, 1);
    blz_m_return_array(call, blz_m_convert(call, rho, type));
}

/* The variant is whether to say only if no item repeats. */
static void count_distinct(blz_m_call *call)
{
    static const char *const options[] = {"rows", NULL};
    const bool by_rows = call->count == 2;

    if (by_rows)
        blz_m_choice(call, &call->args[1], options, "the option");

    blz_array *distinct = blz_m_apply(call, "unique", call->count, call->args);
    const int64_t count = by_rows ? blz_m_size_of(distinct, 0) : blz_m_count_of(distinct);
    const int64_t items = by_rows ? blz_m_dim(&call->args[0], 0) : blz_m_numel(&call->args[0]);
    blz_m_return(call, call->function->variant ? blz_m_truth_value(call, count == items)
                                               : blz_m_number_value(call, (double)count));
}

/* clang-format off */
const blz_m_function blz_m_rank_functions[] = {
    {"ranks", ranks, BLZ_M_METHOD, 1, 3, 1, 1, 0,
     "R = ranks (X)\nR = ranks (X, DIM)\nR = ranks (X, DIM, RULE)"},
    {"tiedrank", tied_ranks, BLZ_M_METHOD, 1, 1, 2, 0, 0,
     "[R, ADJUSTMENT] = tiedrank (X)\n\n"
     "Ranks, of which equal values share the mean; NaN stays. ADJUSTMENT is the sum of\n"
     "(N^3 - N) / 2 over the groups of N equal values."},
    {"spearman", rank_correlation, BLZ_M_METHOD, 1, 2, 1, 0, 0,
     "RHO = spearman (X)\nRHO = spearman (X, Y)"},
    {"numunique", count_distinct, BLZ_M_METHOD, 1, 2, 1, 1, false,
     "N = numunique (X)\nN = numunique (X, 'rows')\n\n"
     "The number of distinct values or rows. Each NaN is distinct."},
    {"allunique", count_distinct, BLZ_M_METHOD, 1, 2, 1, 1, true,
     "TF = allunique (X)\nTF = allunique (X, 'rows')\n\n"
     "Whether no value or row repeats. Each NaN is distinct."},
    {0}};
/* clang-format on */
