/* Paths through a function: leaving one for later, and what variables hold where they meet. */
#include "mlang/compiler/compiler.h"

#include <string.h>

enum { LEAST_COST_TO_GUARD = 16 };

blz_guard blz_mc_open_guard(blz_compiler *c)
{
    const blz_guard guard = {blz_mc_add(c, BLZ_RECIPE_GUARD, BLZ_LOGICAL, c->active, BLZ_NO_STEP),
                             c->guarded};

    c->guarded = c->active;
    return guard;
}

void blz_mc_close_guard(blz_compiler *c, blz_guard guard)
{
    blz_recipe_step *opening = &c->steps[guard.step];

    if (opening->args[0] == guard.outer ||
        blz_recipe_cost(opening, c->step_count - guard.step) < LEAST_COST_TO_GUARD)
        opening->kind = BLZ_RECIPE_NOTHING;
    else
        blz_mc_add(c, BLZ_RECIPE_END_GUARD, BLZ_LOGICAL, BLZ_NO_STEP, BLZ_NO_STEP);
    c->guarded = guard.outer;
}

const blz_path *blz_mc_save(blz_compiler *c, int active, const blz_path *list)
{
    blz_path *path = blz_take_zeros(c->workspace, 1, sizeof *path);

    path->slots = blz_take_copy(c->workspace, c->slots, (size_t)c->slot_count, sizeof *c->slots);
    path->active = active;
    path->next = list;
    return path;
}

void blz_mc_resume(blz_compiler *c, const blz_path *path)
{
    memcpy(c->slots, path->slots, (size_t)c->slot_count * sizeof *c->slots);
    c->active = path->active;
}

/* An integer class joins no other, as what follows would round and saturate on one path only. */
bool blz_mc_joint_type(blz_type a, blz_type b, blz_type *out)
{
    if (a != b && (blz_is_integer(a) || blz_is_integer(b)))
        return false;
    return blz_common_type("", a, b, out) == BLZ_OK;
}

bool blz_mc_is_same(const blz_term *a, const blz_term *b)
{
    if (a == b || !a || !b || a->kind != b->kind)
        return a == b;

    switch (a->kind) {
    case BLZ_TERM_NUMBERS:
        return a->type == b->type && a->rows == b->rows && a->columns == b->columns &&
               memcmp(a->steps, b->steps, (size_t)blz_mc_count(a) * sizeof *a->steps) == 0;
    case BLZ_TERM_TABLE:
    case BLZ_TERM_STRUCT:
        return a->question == b->question;
    case BLZ_TERM_TEXT:
        return strcmp(a->text, b->text) == 0;
    default:
        return false;
    }
}

const blz_term *blz_mc_clash(blz_compiler *c, const blz_term *a, const blz_term *b)
{
    if (a->kind == BLZ_TERM_UNUSABLE || b->kind == BLZ_TERM_UNUSABLE)
        return a->kind == BLZ_TERM_UNUSABLE ? a : b;

    const char *why = blz_take_text(c->workspace, "is %s on one path and %s on another",
                                    blz_mc_describe(c, a), blz_mc_describe(c, b));
    return blz_mc_term(c, (blz_term){.kind = BLZ_TERM_UNUSABLE, .text = why});
}

static const blz_term *join_terms(blz_compiler *c, int condition, const blz_term *yes,
                                  const blz_term *no)
{
    blz_type type;
    int *steps;

    if (blz_mc_is_same(yes, no))
        return yes;
    if (!blz_mc_is_small(c, yes) || !blz_mc_is_small(c, no) ||
        blz_mc_size(c, yes, 0, 1) != blz_mc_size(c, no, 0, 1) ||
        blz_mc_size(c, yes, 1, 2) != blz_mc_size(c, no, 1, 2) ||
        !blz_mc_joint_type(yes->type, no->type, &type))
        return blz_mc_clash(c, yes, no);

    yes = blz_mc_converted(c, blz_mc_numbers(c, yes, "a variable"), type);
    no = blz_mc_converted(c, blz_mc_numbers(c, no, "a variable"), type);
    const blz_term *joined = blz_mc_matrix(c, type, yes->rows, yes->columns, &steps);
    for (int i = 0; i < blz_mc_count(joined); i++)
        steps[i] = blz_mc_select(c, condition, yes->steps[i], no->steps[i]);
    return joined;
}

/* A variable that a loop has yet to set has a term too, which gives way to any other. */
static bool has_value(blz_slot slot)
{
    return slot.term && !slot.term->wants_peeling;
}

static blz_slot join_slots(blz_compiler *c, int condition, blz_slot yes, blz_slot no)
{
    blz_slot joined = has_value(yes) || !no.term ? yes : no;

    if (has_value(yes) && has_value(no))
        joined.term = join_terms(c, condition, yes.term, no.term);
    joined.is_set = blz_mc_select(c, condition, yes.is_set, no.is_set);
    return joined;
}

void blz_mc_join(blz_compiler *c, const blz_path *list)
{
    for (const blz_path *path = list; path; path = path->next) {
        if (path->active == BLZ_NEVER)
            continue;
        if (c->active == BLZ_NEVER) {
            blz_mc_resume(c, path);
            continue;
        }
        for (int i = 0; i < c->slot_count; i++)
            c->slots[i] = join_slots(c, path->active, path->slots[i], c->slots[i]);
        c->active = blz_mc_or(c, c->active, path->active);
    }
}
