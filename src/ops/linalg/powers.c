/* What is made of products alone: powers, the exponential, and the Kronecker product. */
#include "ops/linalg/problem.h"
#include "ops/linalg/survey.h"

#include <math.h>

/* Up to this size, the Taylor polynomials of these degrees are exact to rounding. They are summed
 * BLOCK terms at a time, by Paterson and Stockmeyer's scheme. */
static const double TAYLOR_REACH = 1.4;
enum { BLOCK = 4, SINGLE_DEGREE = 12, DOUBLE_DEGREE = 20 };

blz_status blz_matrix_power(blz_array *a, uint64_t exponent, blz_array **out)
{
    blz_problem p = {.function = "mpower", .a = a, .places = {out}};
    blz_scope *s = &p.scope;

    if (!blz_problem_open(&p, 1, 1, BLZ_SQUARE_MATRIX))
        return blz_problem_close(&p);

    const blz_shape shape = blz_page_shape(a, blz_rows(a), blz_rows(a));
    const int mark = s->count;
    blz_array *power = exponent == 0 ? blz_make_identity(s, p.a->type, &shape) : p.a;

    for (int bit = 62 - __builtin_clzll(exponent | 1); bit >= 0; bit--) {
        power = blz_make_product(s, power, power);
        if (exponent >> bit & 1)
            power = blz_make_product(s, power, p.a);
        power = blz_keep_since(s, mark, power);
    }
    p.results[0] = power;
    return blz_problem_close(&p);
}

static int halvings_to(double size, double limit)
{
    return size > limit ? (int)ceil(log2(size / limit)) : 0;
}

/* The terms shrink as the roots of the powers' norms do, which can be far faster than the matrix's
 * own norm says; each needless halving would cost accuracy (Al-Mohy and Higham). */
static double read_growth(blz_scope *s, blz_array *const *powers)
{
    double roots[BLOCK + 1];

    for (int k = 2; k <= BLOCK; k++)
        roots[k] = pow(blz_read_number(s, blz_make_greatest_sum(s, powers[k], 0)), 1.0 / k);
    return fmax(roots[3], fmin(roots[2], roots[4]));
}

static blz_array *make_term(blz_scope *s, blz_array *power, int degree)
{
    double factorial = 1;

    for (int k = 2; k <= degree; k++)
        factorial *= k;
    return blz_make_with(s, BLZ_OP_DIVIDE, power, factorial);
}

static blz_array *make_taylor_sum(blz_scope *s, blz_array *const *powers, int degree)
{
    const int mark = s->count;
    blz_array *sum = make_term(s, powers[BLOCK], degree);

    for (int first = degree - BLOCK; first >= 0; first -= BLOCK) {
        for (int k = BLOCK - 1; k >= 0; k--)
            sum = blz_make_op(s, BLZ_OP_ADD, sum, make_term(s, powers[k], first + k));
        if (first > 0)
            sum = blz_make_product(s, sum, powers[BLOCK]);
        sum = blz_keep_since(s, mark, sum);
    }
    return sum;
}

/* exp (A) is exp (A / 2^k), squared k times. The first halvings keep the powers in range. */
static blz_array *make_exponential(blz_scope *s, blz_array *a, const blz_shape *shape, double norm)
{
    const bool is_single = blz_real_type(a->type) == BLZ_SINGLE;
    const int first_halvings = halvings_to(norm, is_single ? 0x1p30 : 0x1p250);
    const int mark = s->count;
    blz_array *powers[BLOCK + 1];

    powers[0] = blz_keep_since(s, mark, blz_make_identity(s, a->type, shape));
    powers[1] = blz_make_rescaled(s, BLZ_OP_MULTIPLY, a, ldexp(1, -first_halvings));
    for (int k = 2; k <= BLOCK; k++)
        powers[k] = blz_make_product(s, powers[k - 1], powers[1]);

    const int halvings = halvings_to(read_growth(s, powers), TAYLOR_REACH);
    for (int k = 1; k <= BLOCK; k++)
        powers[k] = blz_make_rescaled(s, BLZ_OP_MULTIPLY, powers[k], ldexp(1, -k * halvings));

    blz_array *result = make_taylor_sum(s, powers, is_single ? SINGLE_DEGREE : DOUBLE_DEGREE);
    for (int i = 0; i < first_halvings + halvings; i++)
        result = blz_keep_since(s, mark, blz_make_product(s, result, result));
    return result;
}

blz_status blz_matrix_exponential(blz_array *a, blz_array **out)
{
    blz_problem p = {.function = "expm", .a = a, .places = {out}};
    blz_scope *s = &p.scope;

    if (!blz_problem_open(&p, 1, 1, BLZ_SQUARE_MATRIX))
        return blz_problem_close(&p);

    const blz_shape shape = blz_page_shape(a, blz_rows(a), blz_rows(a));
    const blz_survey survey =
        a->numel > 1 ? blz_survey_matrix(s, p.a) : (blz_survey){.is_upper = true, .is_lower = true};
    if (survey.is_upper && survey.is_lower)
        p.results[0] = blz_make_triangle(s, BLZ_OP_EQUAL, blz_make_op(s, BLZ_OP_EXP, p.a, NULL));
    else if (!survey.is_finite || isinf(survey.norm))
        p.results[0] = blz_make_filled(s, p.a->type, &shape, NAN);
    else
        p.results[0] = make_exponential(s, p.a, &shape, survey.norm);
    return blz_problem_close(&p);
}

static int64_t saturated_product(int64_t a, int64_t b)
{
    int64_t product;

    return __builtin_mul_overflow(a, b, &product) ? INT64_MAX : product;
}

static blz_array *make_kronecker(blz_scope *s, blz_array *a, blz_array *b)
{
    const int64_t outer_dims[] = {1, blz_rows(a), 1, blz_columns(a)};
    const int64_t inner_dims[] = {blz_rows(b), 1, blz_columns(b), 1};
    const int64_t dims[] = {saturated_product(blz_rows(a), blz_rows(b)),
                            saturated_product(blz_columns(a), blz_columns(b))};
    blz_shape outer, inner, shape;

    if (a->rank > 2 || b->rank > 2)
        return blz_scope_fail(s, BLZ_ERR_SIZE, "kron: the inputs must be 2-D matrices");
    if (!blz_scope_check(s, blz_shape_make(BLZ_COUNT_OF(dims), dims, &shape)) ||
        !blz_scope_check(s, blz_shape_make(BLZ_COUNT_OF(outer_dims), outer_dims, &outer)) ||
        !blz_scope_check(s, blz_shape_make(BLZ_COUNT_OF(inner_dims), inner_dims, &inner)))
        return NULL;

    blz_array *blocks = blz_make_op(s, BLZ_OP_MULTIPLY, blz_make_reshape(s, a, &outer),
                                    blz_make_reshape(s, b, &inner));
    return blz_make_reshape(s, blocks, &shape);
}

blz_status blz_kronecker(blz_array *a, blz_array *b, blz_array **out)
{
    blz_scope s;
    const bool is_open = blz_scope_open_on(&s, "kron", 2, (blz_array *[]){a, b});

    return blz_scope_close(&s, is_open ? make_kronecker(&s, a, b) : NULL, out);
}
