#include "library/kernels/cuda_headers.h"

#include "base/error.h"
#include "base/numbers.h"
#include "device/cuda/nvrtc.h"

/* The functions are built in. The types and spellings are those of the toolkit's own headers. */
static const char whole_numbers[] =
    "#pragma once\n"
    "typedef signed char int8_t; typedef unsigned char uint8_t;\n"
    "typedef short int16_t; typedef unsigned short uint16_t;\n"
    "typedef int int32_t; typedef unsigned uint32_t;\n"
    "typedef long long int64_t; typedef unsigned long long uint64_t;\n"
    "typedef int64_t intptr_t; typedef uint64_t uintptr_t;\n"
    "namespace std {\n"
    "using ::int8_t; using ::int16_t; using ::int32_t; using ::int64_t;\n"
    "using ::uint8_t; using ::uint16_t; using ::uint32_t; using ::uint64_t;\n"
    "using ::size_t; using ::ptrdiff_t;\n"
    "}\n"
    "#define INT32_MAX 2147483647\n#define INT32_MIN (-INT32_MAX - 1)\n"
    "#define UINT32_MAX 4294967295U\n#define UINT64_MAX 18446744073709551615ULL\n"
    "#define INT64_MAX 9223372036854775807LL\n#define INT64_MIN (-INT64_MAX - 1)\n";

static const char limits[] =
    "#pragma once\n"
    "#define CHAR_BIT 8\n#define INT_MAX 2147483647\n#define INT_MIN (-INT_MAX - 1)\n"
    "#define UINT_MAX 4294967295U\n#define LLONG_MAX 9223372036854775807LL\n"
    "#define FLT_MAX 3.40282347e+38F\n#define FLT_MIN 1.17549435e-38F\n"
    "#define FLT_EPSILON 1.19209290e-07F\n#define DBL_MAX 1.7976931348623157e+308\n"
    "#define DBL_MIN 2.2250738585072014e-308\n#define DBL_EPSILON 2.2204460492503131e-16\n";

static const char mathematics[] =
    "#pragma once\n"
    "#define M_E 2.7182818284590452354\n#define M_LN2 0.69314718055994530942\n"
    "#define M_LN10 2.30258509299404568402\n#define M_PI 3.14159265358979323846\n"
    "#define M_PI_2 1.57079632679489661923\n#define M_PI_4 0.78539816339744830962\n"
    "#define M_SQRT2 1.41421356237309504880\n#define M_SQRT1_2 0.70710678118654752440\n"
    "#define INFINITY __int_as_float(0x7f800000)\n#define NAN __int_as_float(0x7fffffff)\n"
    "namespace std {\n"
    "using ::abs; using ::fabs; using ::floor; using ::ceil; using ::round; using ::fmod;\n"
    "using ::sqrt; using ::pow; using ::exp; using ::log; using ::log2; using ::log10;\n"
    "using ::sin; using ::cos; using ::tan; using ::asin; using ::acos; using ::atan;\n"
    "using ::atan2; using ::sinh; using ::cosh; using ::tanh; using ::hypot; using ::erf;\n"
    "using ::fmin; using ::fmax; using ::isnan; using ::isinf; using ::isfinite;\n"
    "}\n";

static const char mex_types[] =
    "#pragma once\n#include <stdint.h>\n"
    "typedef int8_t int8_T; typedef int16_t int16_T;\n"
    "typedef int32_t int32_T; typedef int64_t int64_T;\n"
    "typedef uint8_t uint8_T; typedef uint16_t uint16_T;\n"
    "typedef uint32_t uint32_T; typedef uint64_t uint64_T;\n"
    "typedef float real32_T; typedef double real64_T; typedef double real_T;\n"
    "typedef bool boolean_T; typedef int64_t mwSize; typedef int64_t mwIndex;\n";

static const char mex[] = "#error A MEX file is built with mexcuda. For CUDAKernel, put the "
                          "kernel in a file of its own, or use the PTX of mexcuda -ptx.\n";

static const struct {
    const char *name, *text;
} headers[] = {{"stdint.h", whole_numbers},
               {"cstdint", "#include <stdint.h>\n"},
               {"limits.h", limits},
               {"climits", "#include <limits.h>\n"},
               {"float.h", "#include <limits.h>\n"},
               {"cfloat", "#include <limits.h>\n"},
               {"math.h", mathematics},
               {"cmath", "#include <math.h>\n"},
               {"tmwtypes.h", mex_types},
               {"mex.h", mex},
               {"gpu/mxGPUArray.h", mex},
               {"assert.h", ""},
               {"cassert", ""},
               {"stddef.h", ""},
               {"cstddef", "#include <stdint.h>\n"},
               {"stdio.h", ""},
               {"cstdio", ""},
               {"stdlib.h", ""},
               {"cstdlib", ""},
               {"string.h", ""},
               {"cstring", ""},
               {"cuda.h", ""},
               {"cuda_runtime.h", ""},
               {"cuda_runtime_api.h", ""},
               {"device_functions.h", ""},
               {"device_launch_parameters.h", ""}};

blz_status blz_nvrtc_create_with_headers(const char *source, const char *name, void **program)
{
    const char *names[BLZ_COUNT_OF(headers)];
    const char *texts[BLZ_COUNT_OF(headers)];

    for (int i = 0; i < BLZ_COUNT_OF(headers); i++) {
        names[i] = headers[i].name;
        texts[i] = headers[i].text;
    }
    if (blz_nvrtc.nvrtcCreateProgram(program, source, name, BLZ_COUNT_OF(headers), texts, names))
        return blz_fail_host_memory();
    return BLZ_OK;
}
