#include "program.h"

#include "base/numbers.h"
#include "kernel/op.h"
#include "reference.h"

#include <math.h>

enum {
    MOST_RANK = 4,
    MOST_ELEMENTS = 100000 /* a sum of so many int8 values is exact in single */
};

typedef blz_array *expression(program *p, blz_array *x);

/* ---- Operands ---- */

static blz_type any_type(program *p)
{
    return (blz_type)roll(&p->dice, one_in(&p->dice, 2) ? 2 : BLZ_TYPE_COUNT);
}

static double any_value(program *p)
{
    static const double special[] = {0, -0.0, 1, -1, 2, 3, 0.5, 1e-40, 1e30, INFINITY, NAN};

    return one_in(&p->dice, 16) ? PICK(&p->dice, special) : (roll(&p->dice, 2001) - 800) / 37.0;
}

/* GPU kernels work on several elements at once above 16384 elements. */
static blz_shape any_shape(program *p)
{
    static const blz_shape large[] = {{2, {128, 132}},      {2, {131, 127}}, {2, {16411, 1}},
                                      {2, {3, 5471}},       {2, {4100, 4}},  {3, {32, 20, 26}},
                                      {4, {12, 7, 16, 13}}, {2, {1, 20000}}};
    blz_shape shape = {.rank = 2 + roll(&p->dice, MOST_RANK - 1)};

    if (one_in(&p->dice, runs_on_cpu() ? 8 : 2))
        return PICK(&p->dice, large);
    for (int d = 0; d < shape.rank; d++)
        shape.dims[d] = 1 + roll(&p->dice, shape.rank == 2 ? 24 : 8);
    return shape;
}

static blz_array *new_array(program *p, blz_shape shape)
{
    const blz_type type = any_type(p);

    switch (roll(&p->dice, 8)) {
    case 0:
        return filled(type, shape, roll(&p->dice, 5));
    case 1:
        return reshaped(range(any_value(p), 0.25, blz_shape_numel(&shape)), shape);
    case 2:
    case 3:
        return drawn((blz_distribution)roll(&p->dice, 2), (blz_type)(type % 2), shape);
    default:
        break;
    }
    host_array values = host_zeros(type, shape);
    for (int64_t i = 0; i < values.numel; i++) {
        for (int part = 0; part < blz_part_count(type); part++)
            set_part(&values, i, part, type == BLZ_LOGICAL ? roll(&p->dice, 2) : any_value(p));
    }
    return to_device(&values);
}

static blz_array *any_variable(program *p)
{
    return p->variables[one_in(&p->dice, 2) ? p->latest : roll(&p->dice, VARIABLE_COUNT)];
}

static blz_array *real_part(blz_array *x)
{
    return blz_is_complex(blz_array_type(x)) ? unary("real", x) : x;
}

/* Neither an imaginary part nor a NaN is in the way. */
static blz_array *converted(blz_array *x, blz_type type)
{
    if (type == BLZ_LOGICAL && blz_array_type(x) != type)
        return with_scalar("gt", x, 0.5);
    return cast(blz_is_complex(type) ? x : real_part(x), type);
}

static blz_subscript any_span(program *p, int64_t extent, int64_t count)
{
    const int64_t widest = count > 1 ? (extent - 1) / (count - 1) : 1;
    const int64_t step = one_in(&p->dice, 2) ? 1 : 1 + roll(&p->dice, widest);
    const int64_t length = count > 0 ? (count - 1) * step + 1 : 0;
    const int64_t lowest = roll(&p->dice, extent - length + 1);

    return one_in(&p->dice, 4) ? SPAN(lowest + length - 1, -step, count)
                               : SPAN(lowest, step, count);
}

/* An array of the given shape, cut from x where x is large enough. */
static blz_array *fitted(program *p, blz_array *x, blz_shape shape)
{
    const blz_shape extents = indexed_extents(x, shape.rank);
    const int64_t numel = blz_shape_numel(&shape);
    blz_subscript spans[BLZ_MAX_DIMS];
    int fitting = 0;

    for (; fitting < shape.rank && shape.dims[fitting] <= extents.dims[fitting]; fitting++)
        spans[fitting] = any_span(p, extents.dims[fitting], shape.dims[fitting]);
    if (fitting == shape.rank)
        return indexed(x, shape.rank, spans);
    if (numel > blz_array_numel(x))
        return new_array(p, shape);
    spans[0] = any_span(p, blz_array_numel(x), numel);
    return reshaped(indexed(x, 1, spans), shape);
}

/* An operand whose size agrees with x's. */
static blz_array *partner_of(program *p, blz_array *x)
{
    blz_shape shape = shape_of(x);

    if (one_in(&p->dice, 5))
        return scalar(one_in(&p->dice, 2) ? roll(&p->dice, 5) - 1 : any_value(p));
    if (one_in(&p->dice, 3)) {
        const int d = roll(&p->dice, shape.rank);
        const bool can_grow = shape.dims[d] == 1 && blz_array_numel(x) < MOST_ELEMENTS / 5;
        shape.dims[d] = can_grow ? 5 : 1;
    }
    return fitted(p, any_variable(p), shape);
}

/* ---- Element-wise expressions ---- */

static blz_array *within_domain(blz_array *x, blz_domain domain)
{
    if (domain == BLZ_DOMAIN_NOT_NAN)
        return converted(x, BLZ_LOGICAL);
    if (domain == BLZ_DOMAIN_EVERYWHERE || blz_is_complex(blz_array_type(x)))
        return x;
    if (domain == BLZ_DOMAIN_WITHIN_ONE)
        return with_scalar("rem", x, 1);
    return domain == BLZ_DOMAIN_FROM_ONE ? with_scalar("max", x, 1) : unary("abs", x);
}

static blz_array *apply(program *p, blz_op op, blz_array *x)
{
    const blz_op_info *info = &blz_ops[op];
    blz_array *y = info->arity == 2 ? partner_of(p, x) : x;
    blz_type type;

    if (blz_op_result_type(op, blz_array_type(x), blz_array_type(y), &type) != BLZ_OK) {
        x = converted(x, BLZ_DOUBLE);
        y = converted(y, BLZ_SINGLE);
    }
    x = within_domain(x, info->domain);
    if (info->arity == 1)
        return unary(info->name, x);
    if (info->domain == BLZ_DOMAIN_NOT_NAN)
        y = converted(y, BLZ_LOGICAL);
    if (info->domain == BLZ_DOMAIN_EVERYWHERE && one_in(&p->dice, 2))
        return binary(info->name, y, x);
    return binary(info->name, x, y);
}

static blz_array *arithmetic(program *p, blz_array *x)
{
    static const blz_op common[] = {BLZ_OP_ADD, BLZ_OP_SUBTRACT, BLZ_OP_MULTIPLY};

    return apply(p, PICK(&p->dice, common), x);
}

static blz_array *function_call(program *p, blz_array *x)
{
    blz_op op;

    do
        op = (blz_op)roll(&p->dice, BLZ_OP_COUNT);
    while (!blz_ops[op].name[0] || blz_ops[op].domain > BLZ_DOMAIN_NOT_NAN); /* see within_domain */
    return apply(p, op, x);
}

static blz_array *conversion(program *p, blz_array *x)
{
    return converted(x, any_type(p));
}

static blz_array *selection(program *p, blz_array *x)
{
    blz_array *condition = converted(partner_of(p, x), BLZ_LOGICAL);
    blz_array *other = converted(partner_of(p, x), blz_array_type(x));
    blz_array *result = selected(condition, x, other);

    if (p->uses_reference)
        expect_selected(result, condition, x, other);
    return result;
}

/* ---- Rearrangements ---- */

static blz_array *permutation(program *p, blz_array *x)
{
    const int rank = one_in(&p->dice, 4) ? MOST_RANK : blz_array_rank(x);
    int order[MOST_RANK] = {0};

    for (int d = 1; d < rank; d++) {
        const int other = roll(&p->dice, d + 1);
        order[d] = order[other];
        order[other] = d;
    }
    blz_array *result = rank == 2 && order[0] == 1 ? transposed(x) : permuted(x, rank, order);
    if (p->uses_reference)
        expect_permuted(result, x, rank, order);
    return result;
}

static blz_array *reshaping(program *p, blz_array *x)
{
    blz_shape shape = {.rank = 2 + roll(&p->dice, 2)};
    int64_t rest = blz_array_numel(x);

    for (int d = 0; d < shape.rank - 1; d++) {
        shape.dims[d] = 1 + roll(&p->dice, 40);
        while (rest % shape.dims[d] != 0)
            shape.dims[d]--;
        rest /= shape.dims[d];
    }
    shape.dims[shape.rank - 1] = rest;
    return reshaped(x, shape);
}

static blz_array *repetition(program *p, blz_array *x)
{
    blz_shape copies = SHAPE(1, 1, 1);

    for (int d = 0; d < copies.rank; d++) {
        if (3 * blz_array_numel(x) * blz_shape_numel(&copies) <= MOST_ELEMENTS)
            copies.dims[d] += roll(&p->dice, 3);
    }
    blz_array *result = repeated(x, copies);
    if (p->uses_reference)
        expect_repeated(result, x, copies);
    return result;
}

static blz_array *concatenation(program *p, blz_array *x)
{
    const int dimension = roll(&p->dice, 3);
    const int count = 2 + roll(&p->dice, one_in(&p->dice, 4) ? 7 : 2);
    blz_shape shape = indexed_extents(x, MOST_RANK);
    const int64_t extent = shape.dims[dimension];
    blz_array *parts[8] = {x};

    if (count * blz_array_numel(x) > MOST_ELEMENTS)
        return x;
    for (int i = 1; i < count; i++) {
        shape.dims[dimension] = roll(&p->dice, extent + 1);
        parts[i] = converted(fitted(p, any_variable(p), shape), blz_array_type(x));
    }
    const int place = roll(&p->dice, count);
    parts[0] = parts[place];
    parts[place] = x;

    blz_array *result = concatenated(dimension, count, parts);
    if (p->uses_reference)
        expect_concatenated(result, dimension, count, parts);
    return result;
}

/* Lengths near 1 and near the extent matter most: columns, and stencils. */
static blz_subscript regular_subscript(program *p, int64_t extent)
{
    switch (extent == 0 ? 0 : roll(&p->dice, 6)) {
    case 0:
    case 1:
        return SPAN(0, 1, extent);
    case 2:
        return SPAN(roll(&p->dice, extent), 0, 1 + (extent > 1 && one_in(&p->dice, 8)));
    case 3:
        return any_span(p, extent, blz_max(1, extent - roll(&p->dice, 3)));
    default:
        return any_span(p, extent, one_in(&p->dice, 50) ? 0 : 1 + roll(&p->dice, extent));
    }
}

static blz_subscript listed_subscript(program *p, int64_t extent)
{
    const int64_t count = 1 + roll(&p->dice, extent);
    int64_t *list = scratch(count, sizeof *list);

    if (one_in(&p->dice, 3)) {
        blz_array *multiples = range(roll(&p->dice, extent), 7, count);
        return THROUGH(with_scalar("mod", multiples, (double)extent));
    }
    for (int64_t i = 0; i < count; i++)
        list[i] = roll(&p->dice, extent);
    if (one_in(&p->dice, 2))
        return THROUGH(upload(BLZ_INT64, SHAPE(count, 1), list));
    return (blz_subscript){.kind = BLZ_SUBSCRIPT_LIST, .count = count, .list = list};
}

static int subscript_count(program *p, const blz_array *x)
{
    return one_in(&p->dice, 4) ? 1 + roll(&p->dice, MOST_RANK) : blz_array_rank(x);
}

static blz_array *indexing(program *p, blz_array *x)
{
    const blz_shape extents = indexed_extents(x, subscript_count(p, x));
    blz_subscript subscripts[MOST_RANK];

    for (int d = 0; d < extents.rank; d++) {
        if (extents.dims[d] > 0 && one_in(&p->dice, 6))
            subscripts[d] = listed_subscript(p, extents.dims[d]);
        else
            subscripts[d] = one_in(&p->dice, 5) ? ALL : regular_subscript(p, extents.dims[d]);
    }
    blz_array *result = indexed(x, extents.rank, subscripts);
    if (p->uses_reference)
        expect_indexed(result, x, extents.rank, subscripts);
    return result;
}

static blz_array *assignment(program *p, blz_array *x)
{
    blz_shape part = indexed_extents(x, subscript_count(p, x));
    blz_subscript subscripts[MOST_RANK];

    for (int d = 0; d < part.rank; d++) {
        subscripts[d] = regular_subscript(p, part.dims[d]);
        part.dims[d] = subscripts[d].count;
    }
    blz_array *source = one_in(&p->dice, 2) ? x : any_variable(p);
    blz_array *value = one_in(&p->dice, 5) ? scalar(any_value(p)) : fitted(p, source, part);
    if (one_in(&p->dice, 2))
        value = with_scalar("plus", value, 1);
    value = converted(value, blz_array_type(x));

    blz_array *result = assigned(x, part.rank, subscripts, value);
    if (p->uses_reference)
        expect_assigned(result, x, part.rank, subscripts, value);
    return result;
}

static blz_array *assignment_chain(program *p, blz_array *x)
{
    const int mark = mark_owned();

    for (int left = 2 + roll(&p->dice, 5); left > 0; left--)
        x = keep_only(mark, assignment(p, x));
    return x;
}

/* ---- Reductions whose result does not depend on their order ---- */

static blz_array *reduction(program *p, blz_array *x)
{
    static const blz_reduction kinds[] = {BLZ_SUM, BLZ_SUM, BLZ_MEAN, BLZ_MIN,
                                          BLZ_MAX, BLZ_MAX, BLZ_ANY,  BLZ_ALL};
    static const blz_type summed[] = {BLZ_DOUBLE, BLZ_SINGLE, BLZ_INT8, BLZ_INT32, BLZ_INT64};
    const blz_reduction kind = PICK(&p->dice, kinds);
    const bool is_extreme = kind == BLZ_MIN || kind == BLZ_MAX;
    const bool locates = is_extreme && one_in(&p->dice, 2);
    const uint32_t dimensions = 1 + (uint32_t)roll(&p->dice, (1 << blz_array_rank(x)) - 1);
    blz_array *operand = real_part(x);

    if (kind == BLZ_SUM || kind == BLZ_MEAN)
        operand = cast(cast(operand, BLZ_INT8), PICK(&p->dice, summed));
    if (is_extreme && blz_is_float(blz_array_type(operand)))
        operand = with_scalar("plus", operand, 0); /* either zero could win a tie */

    blz_array *result = (locates ? located : reduced)(kind, operand, dimensions);
    if (p->uses_reference)
        (locates ? expect_located : expect_reduced)(result, kind, operand, dimensions);
    if (!locates && blz_array_numel(x) > 0 && one_in(&p->dice, 2))
        return binary("minus", operand, result);
    return result;
}

/* ---- Statements ---- */

void program_start(program *p, uint64_t seed, bool uses_reference)
{
    *p = (program){.dice = {seed}, .uses_reference = uses_reference};
    const blz_random_state stream = {(blz_generator)(seed % 2), (uint32_t)seed,
                                     (uint64_t)roll(&p->dice, 8)};

    EXPECT_OK(blz_set_random_state(NULL, &stream));
    p->shape = any_shape(p);
    for (int i = 0; i < VARIABLE_COUNT; i++) {
        const int mark = mark_owned();
        p->variables[i] = keep_only(mark, new_array(p, p->shape));
    }
}

void program_run_statement(program *p)
{
    static expression *const expressions[] = {
        arithmetic,    arithmetic,    arithmetic, function_call,   function_call,
        function_call, conversion,    selection,  permutation,     reshaping,
        repetition,    concatenation, indexing,   indexing,        assignment,
        assignment,    reduction,     reduction,  assignment_chain};
    const int mark = mark_owned();
    const int source = one_in(&p->dice, 2) ? p->latest : roll(&p->dice, VARIABLE_COUNT);
    const int target = one_in(&p->dice, 2) ? source : roll(&p->dice, VARIABLE_COUNT);
    blz_array *x = p->variables[source];

    if (blz_array_numel(x) < 4 && one_in(&p->dice, 2))
        x = new_array(p, p->shape);
    x = PICK(&p->dice, expressions)(p, x);
    x = one_in(&p->dice, 8) ? own(blz_retain(x)) : keep_only(mark, x);
    drop(p->variables[target]);
    p->variables[target] = x;
    p->latest = target;
}
