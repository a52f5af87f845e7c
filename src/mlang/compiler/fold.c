/* Arithmetic on known doubles, for sizes, subscripts and conditions. Only what is exact or
 * correctly rounded is done here, so that the bits are any device's. */
#include "mlang/compiler/compiler.h"

#include <math.h>

static bool is_whole(double x)
{
    return x == floor(x) && fabs(x) < 0x1p53;
}

static bool fold_logic(blz_op op, double x, double y, double *out)
{
    switch (op) {
    case BLZ_OP_LESS:
        *out = x < y;
        return true;
    case BLZ_OP_AT_MOST:
        *out = x <= y;
        return true;
    case BLZ_OP_GREATER:
        *out = x > y;
        return true;
    case BLZ_OP_AT_LEAST:
        *out = x >= y;
        return true;
    case BLZ_OP_EQUAL:
    case BLZ_OP_UNEQUAL:
        *out = (x == y) == (op == BLZ_OP_EQUAL);
        return true;
    case BLZ_OP_AND:
        *out = x != 0 && y != 0;
        return true;
    case BLZ_OP_OR:
        *out = x != 0 || y != 0;
        return true;
    case BLZ_OP_NOT:
    case BLZ_OP_LOGICAL:
        *out = (x == 0) == (op == BLZ_OP_NOT);
        return true;
    case BLZ_OP_IS_NAN:
        *out = 0;
        return true;
    default:
        return false;
    }
}

static bool fold_whole(blz_op op, double x, double y, double *out)
{
    if (!is_whole(x) || !is_whole(y) || x <= 0)
        return false;
    if (op == BLZ_OP_POWER) {
        *out = pow(x, y);
        return is_whole(*out) && y >= 0;
    }
    *out = fmod(x, y);
    return y > 0;
}

bool blz_mc_fold(blz_op op, double x, double y, double *out)
{
    if (isnan(x) || isnan(y))
        return false;

    switch (op) {
    case BLZ_OP_ADD:
        *out = x + y;
        return true;
    case BLZ_OP_SUBTRACT:
        *out = x - y;
        return true;
    case BLZ_OP_MULTIPLY:
        *out = x * y;
        return true;
    case BLZ_OP_DIVIDE:
        *out = x / y;
        return true;
    case BLZ_OP_RECIPROCAL:
        *out = 1 / x;
        return true;
    case BLZ_OP_NEGATE:
        *out = -x;
        return true;
    case BLZ_OP_ABS:
        *out = fabs(x);
        return true;
    case BLZ_OP_FLOOR:
        *out = floor(x);
        return true;
    case BLZ_OP_CEIL:
        *out = ceil(x);
        return true;
    case BLZ_OP_FIX:
        *out = trunc(x);
        return true;
    case BLZ_OP_ROUND:
        *out = round(x);
        return true;
    case BLZ_OP_MIN:
        *out = y < x ? y : x;
        return true;
    case BLZ_OP_MAX:
        *out = y > x ? y : x;
        return true;
    case BLZ_OP_SQRT:
        *out = sqrt(x);
        return x >= 0;
    case BLZ_OP_POWER:
    case BLZ_OP_MOD:
    case BLZ_OP_REM:
        return fold_whole(op, x, y, out);
    default:
        return fold_logic(op, x, y, out);
    }
}
