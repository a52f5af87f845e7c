/* Arrays in host memory, which the fixture owns, and checks of their values. */
#ifndef BLZ_TESTS_HOST_H
#define BLZ_TESTS_HOST_H

#include "arrays.h"

typedef struct {
    blz_type type;
    blz_shape shape;
    int64_t numel;
    char *data;
} host_array;

host_array host_zeros(blz_type type, blz_shape shape);
host_array download(blz_array *x);
blz_array *to_device(const host_array *x);

/* A long double holds every value of every type. */
long double part_at(const host_array *x, int64_t position, int part);
long double value_at(const host_array *x, int64_t position);
/* Rounds and saturates, as M does. */
void set_part(host_array *x, int64_t position, int part, long double value);
void copy_element(host_array *to, int64_t position, const host_array *from, int64_t source);

/* Zeros differ by their sign, and any NaN is the same as any other. */
bool is_same_value(long double a, long double b);

void expect_same_at(const char *file, int line, const host_array *got, const host_array *wanted);
void expect_values_at(const char *file, int line, blz_array *x, int count, const double *values);

#define EXPECT_SAME(got, wanted) expect_same_at(__FILE__, __LINE__, got, wanted)
/* Of a real array of any type. */
#define EXPECT_VALUES(x, ...)                                                                      \
    expect_values_at(__FILE__, __LINE__, x, COUNT_OF(((double[]){__VA_ARGS__})),                   \
                     (double[]){__VA_ARGS__})

#endif
