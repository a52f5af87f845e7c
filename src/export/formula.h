/* A quantity as a function of the free sizes: a polynomial with whole factors, or one over that. */
#ifndef BLZ_EXPORT_FORMULA_H
#define BLZ_EXPORT_FORMULA_H

#include "kernel/ir.h"

enum { BLZ_MAX_FREE_SIZES = 4, BLZ_MAX_TERMS = 16, BLZ_MAX_SAMPLES = 4, BLZ_MAX_GRID_POINTS = 81 };

typedef struct {
    int64_t factor;
    int powers[BLZ_MAX_FREE_SIZES];
} blz_monomial;

typedef struct {
    bool varies; /* if not, it is the traced number, and has no terms */
    bool is_reciprocal;
    int term_count;
    blz_monomial terms[BLZ_MAX_TERMS]; /* highest first */
} blz_formula;

/* Each size takes `sample_count` rising values. The first size changes fastest among the points. */
typedef struct {
    int size_count, sample_count, point_count;
    int64_t samples[BLZ_MAX_FREE_SIZES][BLZ_MAX_SAMPLES];
} blz_size_grid;

/* Of `sample_count`, that of one size at a point. */
int blz_sample_at(const blz_size_grid *grid, int point, int size);

/* False if no formula goes through the values, of which there is one for each point. */
bool blz_fit_formula(const blz_size_grid *grid, blz_type type, const blz_number *values,
                     blz_formula *out);
/* For a formula that varies. */
blz_number blz_formula_value(const blz_formula *formula, blz_type type, const int64_t *sizes);

#endif
