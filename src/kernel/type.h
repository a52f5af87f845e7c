/* Element types, and single values of them. */
#ifndef BLZ_KERNEL_TYPE_H
#define BLZ_KERNEL_TYPE_H

#include "blazer/core.h"

enum { BLZ_TYPE_COUNT = BLZ_UINT64 + 1 };

static inline bool blz_is_type(blz_type type)
{
    return (unsigned)type < BLZ_TYPE_COUNT;
}

static inline bool blz_is_complex(blz_type type)
{
    return type == BLZ_COMPLEX_DOUBLE || type == BLZ_COMPLEX_SINGLE;
}

/* Real or complex. */
static inline bool blz_is_float(blz_type type)
{
    return type <= BLZ_COMPLEX_SINGLE;
}

static inline bool blz_is_integer(blz_type type)
{
    return type >= BLZ_INT8;
}

static inline bool blz_is_signed_integer(blz_type type)
{
    return type >= BLZ_INT8 && type <= BLZ_INT64;
}

static inline bool blz_is_wide_integer(blz_type type)
{
    return type == BLZ_INT64 || type == BLZ_UINT64;
}

static inline int blz_part_count(blz_type type)
{
    return blz_is_complex(type) ? 2 : 1;
}

/* The type of a complex type's parts; any other type is its own. */
static inline blz_type blz_real_type(blz_type type)
{
    if (type == BLZ_COMPLEX_DOUBLE)
        return BLZ_DOUBLE;
    return type == BLZ_COMPLEX_SINGLE ? BLZ_SINGLE : type;
}

/* For a floating-point type. */
static inline blz_type blz_complex_type(blz_type type)
{
    return blz_real_type(type) == BLZ_SINGLE ? BLZ_COMPLEX_SINGLE : BLZ_COMPLEX_DOUBLE;
}

blz_status blz_check_type(blz_type type);

/* The type that holds values of both, by M's rules: integer over single over double over logical.
 * Fails, naming `function`, for two integer types and for an integer with a complex type. */
blz_status blz_common_type(const char *function, blz_type a, blz_type b, blz_type *out);

/* A value of a real type. Bytes that the type does not use are zero, so `bits` compares values. */
typedef union {
    uint64_t bits;
    double f64;
    float f32;
    int8_t i8;
    int16_t i16;
    int32_t i32;
    int64_t i64;
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
} blz_number;

/* Rounds and saturates, so that the infinities give an integer type's limits. */
blz_number blz_number_from_double(blz_type type, double value);
/* For an integer or logical type; wraps. */
blz_number blz_number_from_integer(blz_type type, int64_t value);
double blz_number_to_double(blz_type type, blz_number number);
/* An integer type's least value for -INFINITY, and its greatest for INFINITY. */
double blz_integer_limit(blz_type type, double direction);

#endif
