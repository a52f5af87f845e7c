#include "kernel/user/type_names.h"

#include "kernel/type.h"

enum { MOST_NAMES = 9 };

static const char *const names[BLZ_TYPE_COUNT][MOST_NAMES + 1] = {
    [BLZ_DOUBLE] = {"double", "real_T", "real64_T", "mxDouble"},
    [BLZ_SINGLE] = {"float", "real32_T", "mxSingle"},
    [BLZ_COMPLEX_DOUBLE] = {"double2", "cuDoubleComplex", "cufftDoubleComplex", "mxComplexDouble"},
    [BLZ_COMPLEX_SINGLE] = {"float2", "cuComplex", "cuFloatComplex", "cufftComplex",
                            "mxComplexSingle"},
    [BLZ_LOGICAL] = {"bool", "_Bool", "boolean_T", "mxLogical"},
    [BLZ_INT8] = {"char", "int8_t", "int8_T"},
    [BLZ_INT16] = {"short", "int16_t", "int16_T"},
    [BLZ_INT32] = {"int", "int32_t", "int32_T"},
    [BLZ_INT64] = {"long", "int64_t", "int64_T", "ptrdiff_t", "intptr_t", "ssize_t", "mwSize",
                   "mwIndex", "mwSignedIndex"},
    [BLZ_UINT8] = {"uchar", "uint8_t", "uint8_T"},
    [BLZ_UINT16] = {"ushort", "uint16_t", "uint16_T"},
    [BLZ_UINT32] = {"uint", "uint32_t", "uint32_T"},
    [BLZ_UINT64] = {"ulong", "uint64_t", "uint64_T", "size_t", "uintptr_t"}};

bool blz_find_type_name(blz_c_token name, blz_type *out)
{
    for (int type = 0; type < BLZ_TYPE_COUNT; type++) {
        if (blz_c_is_among(name, names[type])) {
            *out = (blz_type)type;
            return true;
        }
    }
    return false;
}
