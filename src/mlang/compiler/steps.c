/* Writes the recipe's steps. Work that is tried and taken back only lowers their count. */
#include "mlang/compiler/compiler.h"

#include <math.h>
#include <string.h>

static blz_type type_of(const blz_compiler *c, int step)
{
    return c->steps[step].type;
}

int blz_mc_add(blz_compiler *c, blz_recipe_kind kind, blz_type type, int first, int second)
{
    if (c->step_count == BLZ_MAX_RECIPE_STEPS)
        blz_mc_refuse(c, "the function is too large for one kernel");
    c->steps[c->step_count] =
        (blz_recipe_step){.kind = kind,
                          .type = type,
                          .args = {first, second, BLZ_NO_STEP},
                          .when = c->active == BLZ_ALWAYS ? BLZ_NO_STEP : c->active};
    return c->step_count++;
}

static bool is_constant(const blz_recipe_step *step, blz_type type, blz_number real,
                        blz_number imaginary)
{
    return step->kind == BLZ_RECIPE_CONSTANT && step->type == type &&
           step->parts[0].bits == real.bits && step->parts[1].bits == imaginary.bits;
}

int blz_mc_exact(blz_compiler *c, blz_type type, blz_number real, blz_number imaginary)
{
    const uint64_t hash = blz_hash_word(blz_hash_word(type, real.bits), imaginary.bits);
    int *known = &c->constants[hash % BLZ_CONSTANT_BUCKETS];

    if (type == BLZ_LOGICAL && c->step_count > BLZ_ALWAYS)
        return real.bits ? BLZ_ALWAYS : BLZ_NEVER;
    if (*known >= c->step_count || !is_constant(&c->steps[*known], type, real, imaginary)) {
        *known = blz_mc_add(c, BLZ_RECIPE_CONSTANT, type, BLZ_NO_STEP, BLZ_NO_STEP);
        c->steps[*known].parts[0] = real;
        c->steps[*known].parts[1] = imaginary;
    }
    return *known;
}

int blz_mc_constant(blz_compiler *c, blz_type type, double value)
{
    return blz_mc_exact(c, type, blz_number_from_double(blz_real_type(type), value),
                        (blz_number){0});
}

bool blz_mc_is_known(const blz_compiler *c, int step, double *value)
{
    const blz_recipe_step *constant = &c->steps[step];

    if (constant->kind != BLZ_RECIPE_CONSTANT || blz_is_complex(constant->type))
        return false;
    *value = blz_number_to_double(constant->type, constant->parts[0]);
    return !blz_is_wide_integer(constant->type) || fabs(*value) < 0x1p53;
}

static int slot_for(blz_compiler *c, blz_binding binding, blz_recipe_argument argument)
{
    blz_recipe *outline = c->outline;

    for (int slot = 0; slot < outline->argument_count; slot++) {
        const blz_binding *bound = &c->bindings[slot];
        if (bound->kind == binding.kind && bound->index == binding.index)
            return slot;
    }
    if (outline->argument_count == BLZ_MAX_RECIPE_ARGUMENTS)
        blz_mc_refuse(c, "more than %d inputs and captured values are not supported",
                      BLZ_MAX_RECIPE_ARGUMENTS);
    c->bindings[outline->argument_count] = binding;
    outline->arguments[outline->argument_count] = argument;
    return outline->argument_count++;
}

/* For a table, gives its slot and no step. */
int blz_mc_argument(blz_compiler *c, blz_binding binding, blz_type type, bool is_table)
{
    const int slot = slot_for(c, binding, (blz_recipe_argument){type, is_table});

    if (is_table)
        return slot;
    for (int step = 0; step < c->step_count; step++) {
        if (c->steps[step].kind == BLZ_RECIPE_ARGUMENT && c->steps[step].slot == slot)
            return step;
    }
    const int step = blz_mc_add(c, BLZ_RECIPE_ARGUMENT, type, BLZ_NO_STEP, BLZ_NO_STEP);
    c->steps[step].slot = slot;
    return step;
}

static bool work_out(const blz_compiler *c, blz_op op, blz_type type, const int *operands,
                     double *out)
{
    double known[3] = {0};

    for (int i = 0; i < 3 && operands[i] != BLZ_NO_STEP; i++) {
        if (!blz_mc_is_known(c, operands[i], &known[i]) ||
            (op != BLZ_OP_CAST && type_of(c, operands[i]) == BLZ_SINGLE))
            return false;
    }
    *out = known[0];
    if (op == BLZ_OP_CAST)
        return true;
    return (type == BLZ_DOUBLE || type == BLZ_LOGICAL) && blz_mc_fold(op, known[0], known[1], out);
}

int blz_mc_apply(blz_compiler *c, blz_op op, blz_type type, const int *operands)
{
    double known;

    if (op == BLZ_OP_SELECT && (operands[0] <= BLZ_ALWAYS || operands[1] == operands[2]))
        return blz_mc_cast(c, operands[operands[0] == BLZ_ALWAYS ? 1 : 2], type);
    if (work_out(c, op, type, operands, &known))
        return blz_mc_constant(c, type, known);

    const int step = blz_mc_add(c, BLZ_RECIPE_APPLY, type, BLZ_NO_STEP, BLZ_NO_STEP);
    c->steps[step].op = (int)op;
    memcpy(c->steps[step].args, operands, sizeof c->steps[step].args);
    return step;
}

int blz_mc_compute(blz_compiler *c, blz_op op, int x, int y)
{
    const blz_rule rule = blz_ops[op].rule;
    const bool tests = rule == BLZ_RULE_COMPARE || rule == BLZ_RULE_TEST;

    return blz_mc_apply(c, op, tests ? BLZ_LOGICAL : BLZ_DOUBLE, (int[]){x, y, BLZ_NO_STEP});
}

int blz_mc_with(blz_compiler *c, blz_op op, int x, double number)
{
    return blz_mc_compute(c, op, x, blz_mc_constant(c, BLZ_DOUBLE, number));
}

int blz_mc_cast(blz_compiler *c, int x, blz_type type)
{
    if (type_of(c, x) == type)
        return x;
    return blz_mc_apply(c, type == BLZ_LOGICAL ? BLZ_OP_LOGICAL : BLZ_OP_CAST, type,
                        (int[]){x, BLZ_NO_STEP, BLZ_NO_STEP});
}

/* The two have one type. */
int blz_mc_select(blz_compiler *c, int condition, int yes, int no)
{
    if (yes == BLZ_ALWAYS && no == BLZ_NEVER)
        return condition;
    return blz_mc_apply(c, BLZ_OP_SELECT, type_of(c, yes), (int[]){condition, yes, no});
}

/* `neutral` is the operand that changes nothing. */
static int connect(blz_compiler *c, blz_op op, int neutral, int x, int y)
{
    if (x == neutral || x == y)
        return y;
    if (y == neutral)
        return x;
    if (x <= BLZ_ALWAYS || y <= BLZ_ALWAYS)
        return !neutral;
    return blz_mc_apply(c, op, BLZ_LOGICAL, (int[]){x, y, BLZ_NO_STEP});
}

int blz_mc_and(blz_compiler *c, int x, int y)
{
    return connect(c, BLZ_OP_AND, BLZ_ALWAYS, x, y);
}

int blz_mc_or(blz_compiler *c, int x, int y)
{
    return connect(c, BLZ_OP_OR, BLZ_NEVER, x, y);
}

int blz_mc_not(blz_compiler *c, int x)
{
    return blz_mc_apply(c, BLZ_OP_NOT, BLZ_LOGICAL, (int[]){x, BLZ_NO_STEP, BLZ_NO_STEP});
}

int blz_mc_check(blz_compiler *c, int cause, int x, int outside)
{
    if (outside == BLZ_NEVER)
        return x;

    const int step = blz_mc_add(c, BLZ_RECIPE_CHECK, type_of(c, x), x, outside);
    c->steps[step].op = cause;
    return step;
}

static int add_position(blz_compiler *c, int position, blz_binding_kind kind)
{
    const int other = blz_mc_argument(c, (blz_binding){.kind = kind}, BLZ_INT64, false);

    return blz_mc_apply(c, BLZ_OP_WRAPPING_ADD, BLZ_INT64, (int[]){position, other, BLZ_NO_STEP});
}

/* The elements' first draws come first in the stream, then their second ones, and so on. */
int blz_mc_draw(blz_compiler *c, blz_distribution distribution, blz_type type)
{
    blz_slot *drawn = &c->slots[BLZ_DRAW_SLOT];
    const int position = add_position(c, drawn->term->steps[0], BLZ_BIND_POSITION);
    const int step = blz_mc_add(c, BLZ_RECIPE_DRAW, type, position, BLZ_NO_STEP);

    c->steps[step].op = (int)distribution;
    drawn->term = blz_mc_scalar(c, add_position(c, drawn->term->steps[0], BLZ_BIND_COUNT));
    return step;
}
