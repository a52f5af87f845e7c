#include "host.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

host_array host_zeros(blz_type type, blz_shape shape)
{
    const int64_t numel = blz_shape_numel(&shape);

    return (host_array){type, shape, numel, scratch(numel, blz_type_size(type))};
}

host_array download(blz_array *x)
{
    const host_array copy = host_zeros(blz_array_type(x), shape_of(x));

    EXPECT_OK(blz_download(x, copy.data, (size_t)copy.numel * blz_type_size(copy.type)));
    return copy;
}

blz_array *to_device(const host_array *x)
{
    return upload(x->type, x->shape, x->data);
}

long double part_at(const host_array *x, int64_t position, int part)
{
    const void *element = x->data + (size_t)position * blz_type_size(x->type);

    switch (blz_real_type(x->type)) {
    case BLZ_DOUBLE:
        return ((const double *)element)[part];
    case BLZ_SINGLE:
        return ((const float *)element)[part];
    case BLZ_INT8:
        return *(const int8_t *)element;
    case BLZ_INT16:
        return *(const int16_t *)element;
    case BLZ_INT32:
        return *(const int32_t *)element;
    case BLZ_INT64:
        return *(const int64_t *)element;
    case BLZ_UINT16:
        return *(const uint16_t *)element;
    case BLZ_UINT32:
        return *(const uint32_t *)element;
    case BLZ_UINT64:
        return *(const uint64_t *)element;
    default:
        return *(const uint8_t *)element;
    }
}

long double value_at(const host_array *x, int64_t position)
{
    return part_at(x, position, 0);
}

static uint64_t saturated_bits(blz_type type, long double value)
{
    const bool is_signed = blz_is_signed_integer(type);
    const long double beyond = ldexpl(1, 8 * (int)blz_type_size(type) - is_signed);

    if (isnan(value))
        return 0;
    value = fminl(fmaxl(roundl(value), is_signed ? -beyond : 0), beyond - 1);
    return is_signed ? (uint64_t)(int64_t)value : (uint64_t)value;
}

void set_part(host_array *x, int64_t position, int part, long double value)
{
    const size_t size = blz_type_size(x->type);
    void *element = x->data + (size_t)position * size;

    if (blz_real_type(x->type) == BLZ_DOUBLE)
        ((double *)element)[part] = (double)value;
    else if (blz_real_type(x->type) == BLZ_SINGLE)
        ((float *)element)[part] = (float)value;
    else if (x->type == BLZ_LOGICAL)
        *(uint8_t *)element = value != 0;
    else /* little-endian */
        memcpy(element, &(uint64_t){saturated_bits(x->type, value)}, size);
}

void copy_element(host_array *to, int64_t position, const host_array *from, int64_t source)
{
    const size_t size = blz_type_size(to->type);

    memcpy(to->data + (size_t)position * size, from->data + (size_t)source * size, size);
}

bool is_same_value(long double a, long double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

void expect_same_at(const char *file, int line, const host_array *got, const host_array *wanted)
{
    if (got->type != wanted->type)
        fail_at(file, line, "the type is %s, not %s", blz_type_name(got->type),
                blz_type_name(wanted->type));
    for (int d = 0; d < BLZ_MAX_DIMS; d++) {
        if (blz_shape_dim(&got->shape, d) != blz_shape_dim(&wanted->shape, d))
            fail_at(file, line, "the size is %s, not %s",
                    blz_describe_dims(got->shape.rank, got->shape.dims).text,
                    blz_describe_dims(wanted->shape.rank, wanted->shape.dims).text);
    }
    if (memcmp(got->data, wanted->data, (size_t)got->numel * blz_type_size(got->type)) == 0)
        return;

    for (int64_t i = 0; i < got->numel; i++) {
        for (int part = 0; part < blz_part_count(got->type); part++) {
            if (!is_same_value(part_at(got, i, part), part_at(wanted, i, part)))
                fail_at(file, line, "element %" PRId64 " of a %s %s is %.21Lg, not %.21Lg", i,
                        blz_describe_dims(got->shape.rank, got->shape.dims).text,
                        blz_type_name(got->type), part_at(got, i, part), part_at(wanted, i, part));
        }
    }
}

void expect_values_at(const char *file, int line, blz_array *x, int count, const double *values)
{
    const host_array got = download(x);

    if (got.numel != count)
        fail_at(file, line, "there are %" PRId64 " elements, not %d", got.numel, count);
    for (int i = 0; i < count; i++) {
        if (!is_same_value(value_at(&got, i), values[i]))
            fail_at(file, line, "element %d is %.21Lg, not %.17g", i, value_at(&got, i), values[i]);
    }
}
