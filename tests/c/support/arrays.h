/* The C API as expressions. An error fails the test, and the fixture owns each result. */
#ifndef BLZ_TESTS_ARRAYS_H
#define BLZ_TESTS_ARRAYS_H

#include "fixture.h"
#include "graph/shape.h"
#include "kernel/type.h"

#define SHAPE(...) ((blz_shape){COUNT_OF(((int64_t[]){__VA_ARGS__})), {__VA_ARGS__}})
/* A row of doubles. */
#define ROW(...)                                                                                   \
    upload(BLZ_DOUBLE, SHAPE(1, COUNT_OF(((double[]){__VA_ARGS__}))), (double[]){__VA_ARGS__})
#define EVALUATE(...)                                                                              \
    EXPECT_OK(blz_evaluate(COUNT_OF(((blz_array *[]){__VA_ARGS__})), (blz_array *[]){__VA_ARGS__}))

/* Subscripts count from 0. */
#define ALL ((blz_subscript){.kind = BLZ_SUBSCRIPT_ALL})
#define SPAN(first, by, length)                                                                    \
    ((blz_subscript){                                                                              \
        .kind = BLZ_SUBSCRIPT_RANGE, .start = (first), .step = (by), .count = (length)})
#define AT(position) SPAN(position, 1, 1)
#define THROUGH(positions) ((blz_subscript){.kind = BLZ_SUBSCRIPT_ARRAY, .array = (positions)})
/* Stands for two arguments: the count and the subscripts. */
#define SUBSCRIPTS(...) COUNT_OF(((blz_subscript[]){__VA_ARGS__})), ((blz_subscript[]){__VA_ARGS__})

blz_shape shape_of(const blz_array *x);

blz_array *upload(blz_type type, blz_shape shape, const void *data);
/* Stored doubles, each equal to its position. */
blz_array *counting(blz_shape shape);
blz_array *scalar(double value);
blz_array *filled(blz_type type, blz_shape shape, double value);
blz_array *range(double start, double step, int64_t count);
blz_array *drawn(blz_distribution distribution, blz_type type, blz_shape shape);

blz_array *unary(const char *function, blz_array *x);
blz_array *binary(const char *function, blz_array *a, blz_array *b);
blz_array *with_scalar(const char *function, blz_array *a, double b);
blz_array *selected(blz_array *condition, blz_array *a, blz_array *b);
blz_array *cast(blz_array *x, blz_type type);

blz_array *reshaped(blz_array *x, blz_shape shape);
blz_array *permuted(blz_array *x, int rank, const int *order);
blz_array *transposed(blz_array *x);
blz_array *repeated(blz_array *x, blz_shape copies);
blz_array *concatenated(int dimension, int count, blz_array *const *parts);
blz_array *indexed(blz_array *x, int count, const blz_subscript *subscripts);
blz_array *assigned(blz_array *x, int count, const blz_subscript *subscripts, blz_array *value);

blz_array *reduced(blz_reduction reduction, blz_array *x, uint32_t dimensions);
blz_array *located(blz_reduction reduction, blz_array *x, uint32_t dimensions);
blz_array *total(blz_array *x);

#endif
