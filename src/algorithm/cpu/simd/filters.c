/* Instantiates the filters' loops. The build defines LOOPS, the instruction set's name. */
#include "algorithm/cpu/filter_loops.h"
#include "base/numbers.h"

#include <string.h>
#include <tgmath.h>

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

#define FUNCTION static inline __attribute__((always_inline))
#define GLOBAL
#define RANK p->rank
#define UNROLL
#define UNROLLED _Pragma("GCC unroll 8")

#define T double
#define MASK int64_t
#define TYPED(name) name##_double
#include "algorithm/cpu/simd/convolve.h"
#include "algorithm/cpu/simd/recur.h"
#undef T
#undef MASK
#undef TYPED

#define T float
#define MASK int32_t
#define TYPED(name) name##_single
#include "algorithm/cpu/simd/convolve.h"
#include "algorithm/cpu/simd/recur.h"
#undef T
#undef TYPED

#define T double complex
#define TYPED(name) name##_complex_double
#include "algorithm/cpu/simd/recur.h"
#undef T
#undef TYPED

#define T float complex
#define TYPED(name) name##_complex_single
#include "algorithm/cpu/simd/recur.h"

#define PASTED(set) set##_filters
#define FILTERS_OF(set) PASTED(set)

const blz_filter_loops FILTERS_OF(LOOPS) = {
    .convolve = {[BLZ_DOUBLE] = convolve_double, [BLZ_SINGLE] = convolve_single},
    .dilate = {[BLZ_DOUBLE] = dilate_double, [BLZ_SINGLE] = dilate_single},
    .recur = {[BLZ_DOUBLE] = recur_double,
              [BLZ_SINGLE] = recur_single,
              [BLZ_COMPLEX_DOUBLE] = recur_complex_double,
              [BLZ_COMPLEX_SINGLE] = recur_complex_single}};
