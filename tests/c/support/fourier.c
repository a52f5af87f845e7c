#include "fourier.h"

#include "blazer/fft.h"

#include <complex.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>

enum { ROUNDINGS = 40, MOST_TERMS = 1 << 16, LEAST_SAMPLES = 3 };

typedef long double complex number;

blz_array *forward(blz_array *x, uint32_t dimensions)
{
    blz_array *y;

    EXPECT_OK(blz_fft(x, dimensions, &y));
    return own(y);
}

blz_array *inverse(blz_array *x, uint32_t dimensions)
{
    blz_array *y;

    EXPECT_OK(blz_ifft(x, dimensions, &y));
    return own(y);
}

blz_array *symmetric_inverse(blz_array *x, uint32_t dimensions)
{
    blz_array *y;

    EXPECT_OK(blz_ifft_symmetric(x, dimensions, &y));
    return own(y);
}

host_array noise(dice *d, blz_type type, blz_shape shape)
{
    host_array x = host_zeros(type, shape);

    for (int64_t i = 0; i < x.numel; i++) {
        for (int part = 0; part < blz_part_count(type); part++)
            set_part(&x, i, part, roll(d, 2000001) / 1e6L - 1);
    }
    return x;
}

static number element_at(const host_array *x, int64_t position)
{
    return part_at(x, position, 0) + I * (blz_is_complex(x->type) ? part_at(x, position, 1) : 0);
}

static long double squared(number z)
{
    return creall(z) * creall(z) + cimagl(z) * cimagl(z);
}

static long double tolerance_for(const host_array *x)
{
    const double epsilon = blz_real_type(x->type) == BLZ_SINGLE ? FLT_EPSILON : DBL_EPSILON;
    long double squares = 0;

    for (int64_t i = 0; i < x->numel; i++)
        squares += squared(element_at(x, i));
    return ROUNDINGS * epsilon * sqrtl(squares / (long double)x->numel);
}

static void expect_element(const host_array *got, int64_t position, number wanted,
                           long double tolerance)
{
    const number value = element_at(got, position);

    EXPECT(squared(value - wanted) <= tolerance * tolerance,
           "element %" PRId64 " is %.17Lg%+.17Lgi, not %.17Lg%+.17Lgi", position, creall(value),
           cimagl(value), creall(wanted), cimagl(wanted));
}

static void expect_same_size(const host_array *got, const host_array *wanted)
{
    assert_int_equal(blz_real_type(got->type), blz_real_type(wanted->type));
    for (int d = 0; d < BLZ_MAX_DIMS; d++)
        assert_int_equal(blz_shape_dim(&got->shape, d), blz_shape_dim(&wanted->shape, d));
}

void expect_near(const host_array *got, const host_array *wanted)
{
    const long double tolerance = tolerance_for(wanted);

    expect_same_size(got, wanted);
    for (int64_t i = 0; i < got->numel; i++)
        expect_element(got, i, element_at(wanted, i), tolerance);
}

typedef struct {
    const host_array *x;
    number *roots[BLZ_MAX_DIMS]; /* of unity, over any scale; NULL where nothing is transformed */
} definition;

static number *roots_of_unity(int64_t length, bool is_inverse)
{
    number *roots = scratch(length, sizeof *roots);

    for (int64_t j = 0; j < length; j++) {
        const long double angle = 2 * M_PIl * (long double)j / (long double)length;
        roots[j] = is_inverse ? cexpl(I * angle) / (long double)length : cexpl(-I * angle);
    }
    return roots;
}

/* Sums over the dimensions from `d` on. `rest` holds the result's coordinates in those. */
static number sum_from(const definition *f, int d, int64_t position, int64_t stride, int64_t rest)
{
    if (d == f->x->shape.rank)
        return element_at(f->x, position);

    const int64_t length = f->x->shape.dims[d];
    const int64_t k = rest % length;
    if (!f->roots[d])
        return sum_from(f, d + 1, position + k * stride, stride * length, rest / length);

    number sum = 0;
    for (int64_t j = 0; j < length; j++)
        sum += f->roots[d][j * k % length] *
               sum_from(f, d + 1, position + j * stride, stride * length, rest / length);
    return sum;
}

void expect_transform(dice *d, const host_array *y, const host_array *x, uint32_t dimensions,
                      bool is_inverse)
{
    const long double tolerance = tolerance_for(y);
    definition f = {.x = x};
    int64_t terms = 1;

    expect_same_size(y, x);
    for (int i = 0; i < x->shape.rank; i++) {
        if (dimensions & BLZ_DIMENSION(i)) {
            f.roots[i] = roots_of_unity(x->shape.dims[i], is_inverse);
            terms *= x->shape.dims[i];
        }
    }

    const int64_t samples = LEAST_SAMPLES + MOST_TERMS / terms;
    for (int64_t i = 0; i < samples && i < y->numel; i++) {
        const int64_t position = samples >= y->numel ? i : roll(d, y->numel);
        expect_element(y, position, sum_from(&f, 0, 0, 1, position), tolerance);
    }
}
