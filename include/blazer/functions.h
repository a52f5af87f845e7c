/* M's functions by name, and your own formulas as text. Subscripts and dimensions count from 1
 * here, as they do in M. */
#ifndef BLAZER_FUNCTIONS_H
#define BLAZER_FUNCTIONS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Applies a function of scalars to each element of the inputs, whose dimensions of size 1 expand,
 * and puts its first `wanted` results in `out`. It fuses like any operation, makes no temporary to
 * release, and is compiled once.
 *
 * `source` is M: an anonymous function, such as "@(x, y) exp (-x) * cos (y)", or definitions of
 * functions, of which the first is applied. They may branch and loop. What cannot be compiled is
 * BLZ_ERR_UNSUPPORTED, with its line and column. */
BLZ_API blz_status blz_arrayfun(const char *source, int count, blz_array *const *inputs, int wanted,
                                blz_array **out);

typedef enum {
    BLZ_ARGUMENT_ARRAY,
    BLZ_ARGUMENT_NUMBER,
    BLZ_ARGUMENT_TEXT,
    BLZ_ARGUMENT_EMPTY /* M's [] */
} blz_argument_kind;

/* Only the member that `kind` names is read. */
typedef struct {
    blz_argument_kind kind;
    blz_array *array;
    double number;
    const char *text;
} blz_argument;

/* Initialisers of a blz_argument. */
/* clang-format off */
#define BLZ_ARRAY(array) {BLZ_ARGUMENT_ARRAY, (array), 0, NULL}
#define BLZ_NUMBER(number) {BLZ_ARGUMENT_NUMBER, NULL, (number), NULL}
#define BLZ_TEXT(text) {BLZ_ARGUMENT_TEXT, NULL, 0, (text)}
#define BLZ_EMPTY {BLZ_ARGUMENT_EMPTY, NULL, 0, NULL}
/* clang-format on */

/* Calls any function that has a device version in M, such as "median" or "mldivide", and puts its
 * first `wanted` results in `out`. They must be numeric or logical. Nothing falls back to the host:
 * a function or a form with no device version is BLZ_ERR_UNSUPPORTED. */
BLZ_API blz_status blz_call(const char *function, int count, const blz_argument *arguments,
                            int wanted, blz_array **out);

#ifdef __cplusplus
}
#endif

#endif
