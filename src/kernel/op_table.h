/* The scalar operations. A row is all that a new function needs: it gives the C API's name, the M
 * function, the CPU's loops and the text of CUDA and OpenCL kernels.
 *
 * M name      "" for an operation that only the engine uses.
 * signature   which types the expression is written for (blz_signature).
 * rule        how the types of arrays combine (blz_rule).
 * domain      the real inputs that have a real result (blz_domain).
 * cost        in additions; guides the choice between storing and recomputing.
 * expression  C, with operands a, b, c of type T. TYPED(f) is f of scalar/real.h for that type.
 *             A bare call such as sin(a) uses the CPU's vector math library where that has it.
 *
 * Integer expressions wrap; saturation is added in integer.c. Complex forms are in complex.c. */
#ifndef BLZ_KERNEL_OP_TABLE_H
#define BLZ_KERNEL_OP_TABLE_H

/* clang-format off */
/*    id           M name      args signature rule        domain       cost expression */
#define BLZ_OPS(X)                                                                                 \
    X(ADD,         "plus",     2, ANY,     ARITHMETIC, EVERYWHERE,   1, a + b)                     \
    X(SUBTRACT,    "minus",    2, ANY,     ARITHMETIC, EVERYWHERE,   1, a - b)                     \
    X(MULTIPLY,    "times",    2, ANY,     ARITHMETIC, EVERYWHERE,   1, a * b)                     \
    X(DIVIDE,      "rdivide",  2, REAL,    ARITHMETIC, EVERYWHERE,   6, a / b)                     \
    X(POWER,       "power",    2, REAL,    ARITHMETIC, REAL_POWER,  50, pow(a, b))                 \
    X(MOD,         "mod",      2, REAL,    ARITHMETIC, EVERYWHERE,  20, TYPED(blz_mod)(a, b))      \
    X(REM,         "rem",      2, REAL,    ARITHMETIC, EVERYWHERE,  20, TYPED(blz_rem)(a, b))      \
    X(NEGATE,      "uminus",   1, REAL,    ARITHMETIC, EVERYWHERE,   1, -a)                        \
    X(SIGN,        "sign",     1, REAL,    ARITHMETIC, EVERYWHERE,   2, a > 0 ? 1 : a < 0 ? -1 : fabs(a)) \
    X(MIN,         "min",      2, ANY,     CHOICE,     EVERYWHERE,   2, b < a || a != a ? b : a)   \
    X(MAX,         "max",      2, ANY,     CHOICE,     EVERYWHERE,   2, b > a || a != a ? b : a)   \
    X(KEEP,        "uplus",    1, REAL,    ROUNDING,   EVERYWHERE,   0, a)                         \
    X(CONJUGATE,   "conj",     1, REAL,    ROUNDING,   EVERYWHERE,   1, a)                         \
    X(FLOOR,       "floor",    1, REAL,    ROUNDING,   EVERYWHERE,   1, floor(a))                  \
    X(CEIL,        "ceil",     1, REAL,    ROUNDING,   EVERYWHERE,   1, ceil(a))                   \
    X(FIX,         "fix",      1, REAL,    ROUNDING,   EVERYWHERE,   1, trunc(a))                  \
    X(ROUND,       "round",    1, REAL,    ROUNDING,   EVERYWHERE,   3, TYPED(blz_round)(a))       \
    X(ABS,         "abs",      1, REAL,    PART,       EVERYWHERE,   1, fabs(a))                   \
    X(REAL_PART,   "real",     1, REAL,    PART,       EVERYWHERE,   0, a)                         \
    X(IMAG_PART,   "imag",     1, REAL,    PART,       EVERYWHERE,   0, 0)                         \
    X(ANGLE,       "angle",    1, REAL,    MEASURE,    EVERYWHERE,  30, atan2((T)0, a))            \
    X(HYPOT,       "hypot",    2, REAL,    MEASURE,    EVERYWHERE,  15, hypot(a, b))               \
    X(COMPLEX,     "complex",  2, REAL,    PAIR,       EVERYWHERE,   0, a)                         \
    X(SQRT,        "sqrt",     1, REAL,    FLOAT,      FROM_ZERO,    6, sqrt(a))                   \
    X(CBRT,        "cbrt",     1, REAL,    FLOAT,      EVERYWHERE,  20, TYPED(blz_cbrt)(a))        \
    X(EXP,         "exp",      1, REAL,    FLOAT,      EVERYWHERE,  12, exp(a))                    \
    X(EXPM1,       "expm1",    1, REAL,    FLOAT,      EVERYWHERE,  16, expm1(a))                  \
    X(LOG,         "log",      1, REAL,    FLOAT,      FROM_ZERO,   16, log(a))                    \
    X(LOG2,        "log2",     1, REAL,    FLOAT,      FROM_ZERO,   16, TYPED(blz_log2)(a))        \
    X(LOG10,       "log10",    1, REAL,    FLOAT,      FROM_ZERO,   16, log10(a))                  \
    X(LOG1P,       "log1p",    1, REAL,    FLOAT,      FROM_MINUS_ONE, 20, log1p(a))               \
    X(SIN,         "sin",      1, REAL,    FLOAT,      EVERYWHERE,  20, sin(a))                    \
    X(COS,         "cos",      1, REAL,    FLOAT,      EVERYWHERE,  20, cos(a))                    \
    X(TAN,         "tan",      1, REAL,    FLOAT,      EVERYWHERE,  30, tan(a))                    \
    X(ASIN,        "asin",     1, REAL,    FLOAT,      WITHIN_ONE,  25, asin(a))                   \
    X(ACOS,        "acos",     1, REAL,    FLOAT,      WITHIN_ONE,  25, acos(a))                   \
    X(ATAN,        "atan",     1, REAL,    FLOAT,      EVERYWHERE,  25, atan(a))                   \
    X(ATAN2,       "atan2",    2, REAL,    FLOAT,      EVERYWHERE,  35, atan2(a, b))               \
    X(SINH,        "sinh",     1, REAL,    FLOAT,      EVERYWHERE,  25, sinh(a))                   \
    X(COSH,        "cosh",     1, REAL,    FLOAT,      EVERYWHERE,  25, cosh(a))                   \
    X(TANH,        "tanh",     1, REAL,    FLOAT,      EVERYWHERE,  25, tanh(a))                   \
    X(ASINH,       "asinh",    1, REAL,    FLOAT,      EVERYWHERE,  40, asinh(a))                  \
    X(ACOSH,       "acosh",    1, REAL,    FLOAT,      FROM_ONE,    40, acosh(a))                  \
    X(ATANH,       "atanh",    1, REAL,    FLOAT,      WITHIN_ONE,  40, atanh(a))                  \
    X(ERF,         "erf",      1, REAL,    FLOAT,      EVERYWHERE,  25, erf(a))                    \
    X(ERFC,        "erfc",     1, REAL,    FLOAT,      EVERYWHERE,  35, erfc(a))                   \
    X(GAMMA,       "gamma",    1, REAL,    FLOAT,      EVERYWHERE,  80, TYPED(blz_gamma)(a))       \
    X(IS_NAN,      "isnan",    1, TEST,    TEST,       EVERYWHERE,   1, a != a)                    \
    X(IS_INF,      "isinf",    1, TEST,    TEST,       EVERYWHERE,   1, fabs(a) == (T)INFINITY)    \
    X(IS_FINITE,   "isfinite", 1, TEST,    TEST,       EVERYWHERE,   1, fabs(a) < (T)INFINITY)     \
    X(LESS,        "lt",       2, COMPARE, COMPARE,    EVERYWHERE,   1, a < b)                     \
    X(AT_MOST,     "le",       2, COMPARE, COMPARE,    EVERYWHERE,   1, a <= b)                    \
    X(GREATER,     "gt",       2, COMPARE, COMPARE,    EVERYWHERE,   1, a > b)                     \
    X(AT_LEAST,    "ge",       2, COMPARE, COMPARE,    EVERYWHERE,   1, a >= b)                    \
    X(EQUAL,       "eq",       2, COMPARE, COMPARE,    EVERYWHERE,   1, a == b)                    \
    X(UNEQUAL,     "ne",       2, COMPARE, COMPARE,    EVERYWHERE,   1, a != b)                    \
    X(AND,         "and",      2, TRUTH,   LOGIC,      NOT_NAN,      1, a & b)                     \
    X(OR,          "or",       2, TRUTH,   LOGIC,      NOT_NAN,      1, a | b)                     \
    X(XOR,         "xor",      2, TRUTH,   LOGIC,      NOT_NAN,      1, a ^ b)                     \
    X(NOT,         "not",      1, TRUTH,   LOGIC,      NOT_NAN,      1, a ^ 1)                     \
    X(LOGICAL,     "logical",  1, TRUTH,   LOGIC,      NOT_NAN,      1, a)                         \
    X(SELECT,      "",         3, SELECT,  INTERNAL,   EVERYWHERE,   1, a ? b : c)                 \
    X(CAST,        "",         1, REAL,    INTERNAL,   EVERYWHERE,   1, a)                         \
    X(RECIPROCAL,  "",         1, REAL,    INTERNAL,   EVERYWHERE,   5, (T)1 / a)                  \
    X(COPY_SIGN,   "",         2, REAL,    INTERNAL,   EVERYWHERE,   1, copysign(a, b))            \
    X(MEND_LOG10,  "",         2, REAL,    INTERNAL,   EVERYWHERE,  25, TYPED(blz_mend_log10)(a, b)) \
    X(MEND_POWER,  "",         3, REAL,    INTERNAL,   EVERYWHERE,  10, TYPED(blz_mend_power)(a, b, c)) \
    X(WRAPPING_ADD, "",        2, INTEGER, INTERNAL,   EVERYWHERE,   1, a + b)                     \
    X(WRAPPING_MULTIPLY, "",   2, INTEGER, INTERNAL,   EVERYWHERE,   1, a * b)                     \
    X(QUOTIENT,    "",         2, INTEGER, INTERNAL,   EVERYWHERE,  20, a / b)                     \
    X(REMAINDER,   "",         2, INTEGER, INTERNAL,   EVERYWHERE,  20, a % b)                     \
    X(EXACT_ADD,   "",         3, EXACT,   INTERNAL,   EVERYWHERE,  30, blz_exact_add(a, b, c))    \
    X(EXACT_SUBTRACT, "",      3, EXACT,   INTERNAL,   EVERYWHERE,  30, blz_exact_subtract(a, b, c)) \
    X(EXACT_MULTIPLY, "",      3, EXACT,   INTERNAL,   EVERYWHERE,  40, blz_exact_multiply(a, b, c)) \
    X(EXACT_DIVIDE, "",        3, EXACT,   INTERNAL,   EVERYWHERE, 300, blz_exact_divide(a, b, c)) \
    X(EXACT_POWER, "",         3, EXACT,   INTERNAL,   EVERYWHERE, 300, blz_exact_power(a, b, c))
/* clang-format on */

#endif
