#include "kernel/type.h"

#include "base/error.h"

#include <math.h>

static const struct {
    const char *name;
    size_t size;
} types[BLZ_TYPE_COUNT] = {
    [BLZ_DOUBLE] = {"double", 8},
    [BLZ_SINGLE] = {"single", 4},
    [BLZ_COMPLEX_DOUBLE] = {"complex double", 16},
    [BLZ_COMPLEX_SINGLE] = {"complex single", 8},
    [BLZ_LOGICAL] = {"logical", 1},
    [BLZ_INT8] = {"int8", 1},
    [BLZ_INT16] = {"int16", 2},
    [BLZ_INT32] = {"int32", 4},
    [BLZ_INT64] = {"int64", 8},
    [BLZ_UINT8] = {"uint8", 1},
    [BLZ_UINT16] = {"uint16", 2},
    [BLZ_UINT32] = {"uint32", 4},
    [BLZ_UINT64] = {"uint64", 8},
};

size_t blz_type_size(blz_type type)
{
    return blz_is_type(type) ? types[type].size : 0;
}

const char *blz_type_name(blz_type type)
{
    return blz_is_type(type) ? types[type].name : "unknown";
}

blz_status blz_check_type(blz_type type)
{
    if (!blz_is_type(type))
        return blz_fail(BLZ_ERR_TYPE, "unknown element type %d", (int)type);
    return BLZ_OK;
}

blz_status blz_common_type(const char *function, blz_type a, blz_type b, blz_type *out)
{
    const bool any_complex = blz_is_complex(a) || blz_is_complex(b);

    if (a == b || b == BLZ_LOGICAL) {
        *out = a;
    } else if (a == BLZ_LOGICAL) {
        *out = b;
    } else if (blz_is_float(a) && blz_is_float(b)) {
        const bool any_single = blz_real_type(a) == BLZ_SINGLE || blz_real_type(b) == BLZ_SINGLE;
        const blz_type real = any_single ? BLZ_SINGLE : BLZ_DOUBLE;
        *out = any_complex ? blz_complex_type(real) : real;
    } else if (any_complex || (blz_is_integer(a) && blz_is_integer(b))) {
        return blz_fail(BLZ_ERR_TYPE,
                        "%s: cannot combine %s with %s; an integer combines only with its own "
                        "class or with real floating-point values",
                        function, blz_type_name(a), blz_type_name(b));
    } else {
        *out = blz_is_integer(a) ? a : b;
    }
    return BLZ_OK;
}

blz_number blz_number_from_integer(blz_type type, int64_t value)
{
    blz_number number = {0};

    switch (blz_type_size(type)) {
    case 1:
        number.u8 = (uint8_t)value;
        break;
    case 2:
        number.u16 = (uint16_t)value;
        break;
    case 4:
        number.u32 = (uint32_t)value;
        break;
    default:
        number.i64 = value;
    }
    return number;
}

static blz_number saturate(blz_type type, double value)
{
    const bool is_signed = blz_is_signed_integer(type);
    const int bits = 8 * (int)blz_type_size(type) - is_signed;
    const uint64_t greatest = bits == 64 ? UINT64_MAX : (UINT64_C(1) << (bits & 63)) - 1;
    const double beyond = ldexp(1, bits);
    const double whole = isnan(value) ? 0 : round(value);

    if (whole >= beyond)
        return blz_number_from_integer(type, (int64_t)greatest);
    if (whole >= 0)
        return blz_number_from_integer(type, (int64_t)(uint64_t)whole);
    return blz_number_from_integer(type, is_signed ? (int64_t)fmax(whole, -beyond) : 0);
}

blz_number blz_number_from_double(blz_type type, double value)
{
    blz_number number = {0};

    if (type == BLZ_DOUBLE)
        number.f64 = value;
    else if (type == BLZ_SINGLE)
        number.f32 = (float)value;
    else if (type == BLZ_LOGICAL)
        number.u8 = value != 0;
    else
        number = saturate(type, value);
    return number;
}

double blz_number_to_double(blz_type type, blz_number number)
{
    switch (type) {
    case BLZ_DOUBLE:
        return number.f64;
    case BLZ_SINGLE:
        return number.f32;
    case BLZ_INT8:
        return number.i8;
    case BLZ_INT16:
        return number.i16;
    case BLZ_INT32:
        return number.i32;
    case BLZ_INT64:
        return (double)number.i64;
    case BLZ_UINT16:
        return number.u16;
    case BLZ_UINT32:
        return number.u32;
    case BLZ_UINT64:
        return (double)number.bits;
    default:
        return number.u8;
    }
}

double blz_integer_limit(blz_type type, double direction)
{
    return blz_number_to_double(type, blz_number_from_double(type, direction));
}
