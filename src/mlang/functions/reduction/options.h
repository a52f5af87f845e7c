/* The options that reductions, scans and statistics share. */
#ifndef BLZ_MLANG_FUNCTIONS_REDUCTION_OPTIONS_H
#define BLZ_MLANG_FUNCTIONS_REDUCTION_OPTIONS_H

#include "mlang/call.h"

/* What a function takes, beyond one dimension, and what it does by default. */
enum {
    BLZ_M_TAKES_DIMENSIONS = 1 << 0, /* a list of them, or 'all' */
    BLZ_M_TAKES_NAN_FLAG = 1 << 1,
    BLZ_M_TAKES_CLASS = 1 << 2, /* 'default', 'double' or 'native' */
    BLZ_M_TAKES_EXTRA = 1 << 3,
    BLZ_M_TAKES_LINEAR = 1 << 4,
    BLZ_M_TAKES_DIRECTION = 1 << 5,
    BLZ_M_TAKES_KIND_OF_MEAN = 1 << 6,
    BLZ_M_OMITS_NAN = 1 << 7,
    BLZ_M_EMPTY_GIVES_SCALAR = 1 << 8, /* with no dimension given, [] is reduced whole */
    BLZ_M_SUMMARY = BLZ_M_TAKES_DIMENSIONS | BLZ_M_EMPTY_GIVES_SCALAR
};

typedef struct {
    uint32_t dimensions;
    int dimension; /* the least of them, which may be past BLZ_MAX_DIMS */
    bool has_dimensions;
    bool omit_nan;
    bool native, in_double, extra;
    bool linear;
    bool reverse;
    bool geometric, harmonic;
} blz_m_options;

/* Along one dimension, with no flags. */
blz_m_options blz_m_along(int dimension);
/* The arguments from `first` up to `end`, in any order, as options for x. */
blz_m_options blz_m_read_options(blz_m_call *call, const blz_array *x, int first, int end,
                                 unsigned takes);

/* Reads the pairs of a name and a value that end the arguments, and returns where they begin, at
 * `first` or later. `names` ends in NULL; the value of a name that is not given is left alone. */
int blz_m_read_pairs(blz_m_call *call, int first, const char *const *names,
                     const blz_m_value **values);
/* The place of a text among `choices`, which end in NULL; 0 if `value` is NULL. */
int blz_m_read_choice(blz_m_call *call, const blz_m_value *value, const char *what,
                      const char *const *choices);

/* The argument at `index`, unless it is absent, a text or []. */
const blz_m_value *blz_m_parameter(const blz_m_call *call, int index);
/* Where the options begin if a parameter, or [] for it, may stand at `index`. */
int blz_m_after_parameter(const blz_m_call *call, int index);
/* A parameter that is 0 or 1. */
bool blz_m_read_switch(blz_m_call *call, int index, const char *what, bool otherwise);

#endif
