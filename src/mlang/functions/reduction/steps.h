/* Steps that reductions, scans and statistics share. */
#ifndef BLZ_MLANG_FUNCTIONS_REDUCTION_STEPS_H
#define BLZ_MLANG_FUNCTIONS_REDUCTION_STEPS_H

#include "mlang/functions/reduction/options.h"

/* A read stores what it computes of the arrays that a call holds. So steps that lead up to one are
 * made in a part of the call, which is closed first, and hands only its results on. */
blz_m_call blz_m_open_part(const blz_m_call *call);
void blz_m_close_part(blz_m_call *call, blz_m_call *part, int count, blz_array **results);

/* ---- Elements ---- */

/* The argument on the device; fails if it is complex. */
blz_array *blz_m_real_data(blz_m_call *call, const blz_m_value *value);
blz_array *blz_m_squared_magnitude(blz_m_call *call, blz_array *x);
/* x, with a number where the condition holds. The number takes x's type. */
blz_array *blz_m_replace(blz_m_call *call, blz_array *x, blz_array *condition, double number);
blz_array *blz_m_replace_nan(blz_m_call *call, blz_array *x, double number);
/* x held between two bounds; NaN stays. */
blz_array *blz_m_limit(blz_m_call *call, blz_array *x, blz_array *low, blz_array *high);

/* A product that is taken in groups is NaN where one group has a zero and another overflows. The
 * same sum of the factors' marks tells where it should be 0: there is a zero, and all are finite.
 */
blz_array *blz_m_zero_marks(blz_m_call *call, blz_array *factors);
blz_array *blz_m_heed_zeros(blz_m_call *call, blz_array *products, blz_array *sums_of_marks);

/* ---- Lines ---- */

/* An array seen as inner x length x outer, where the length is that of one dimension. */
blz_shape blz_m_fold_shape(const blz_array *x, int dimension);
/* `values` in the shape of x, but with `length` along the dimension. */
blz_array *blz_m_unfold(blz_m_call *call, blz_array *values, const blz_array *x, int dimension,
                        int64_t length);
/* For x of a folded shape: where each element's place leads in lines of another length. */
blz_array *blz_m_line_positions(blz_m_call *call, const blz_shape *folded, blz_array *places,
                                int64_t length);
/* The elements of all the dimensions, in lines along the first; the others become 1. */
blz_array *blz_m_merge_dimensions(blz_m_call *call, blz_array *x, const blz_m_options *along);
/* Each element's predecessor in its line; the first is its own. */
blz_array *blz_m_predecessors(blz_m_call *call, blz_array *x, int dimension);
/* The place of the latest mark up to each element, or 0 before the first. */
blz_array *blz_m_latest_marks(blz_m_call *call, blz_array *marks, int dimension);
/* Differences of neighbours: one fewer than the line has, or none. */
blz_array *blz_m_differences(blz_m_call *call, blz_array *x, int dimension);

static inline int64_t blz_m_count_of(const blz_array *x)
{
    return x ? blz_array_numel(x) : 1;
}

/* Scalars are vectors too. */
bool blz_m_is_row_or_column(const blz_array *x);
void blz_m_require_same_size(blz_m_call *call, const blz_array *a, const blz_array *b);

/* ---- Reductions, which heed the dimensions and the NaN flag of their options ---- */

/* How many elements each result is made of, as doubles; a scalar if that is the same for all. */
blz_array *blz_m_sample_size(blz_m_call *call, blz_array *x, const blz_m_options *along);
/* BLZ_SUM, BLZ_PRODUCT, BLZ_MEAN, BLZ_MIN or BLZ_MAX. */
blz_array *blz_m_total(blz_m_call *call, blz_reduction reduction, blz_array *x,
                       const blz_m_options *along);
/* The place of the first BLZ_MIN or BLZ_MAX among the elements reduced. */
blz_array *blz_m_locate(blz_m_call *call, blz_reduction reduction, blz_array *x,
                        uint32_t dimensions);
/* The p-norm, for any p but NaN. It does not heed the NaN flag. */
blz_array *blz_m_vector_norm(blz_m_call *call, blz_array *x, double p, uint32_t dimensions);
/* A sum of squared deviations, over `count` if `is_biased`, and else over one less unless that
 * is 0. */
blz_array *blz_m_variance_from(blz_m_call *call, blz_array *squares, blz_array *count,
                               bool is_biased);
/* The value halfway between two, of which the first is not the greater, in their type. */
blz_array *blz_m_midpoint(blz_m_call *call, blz_array *low, blz_array *high);
/* The median of the first `count` elements of each sorted line. */
blz_array *blz_m_middle(blz_m_call *call, blz_array *sorted, int dimension, blz_array *count);

#endif
