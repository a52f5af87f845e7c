/* A loop of the recipe. Each variable that a pass changes needs cells of one type and size, so the
 * pass is written, compared with what was assumed, and taken back until the two agree. */
#include "mlang/compiler/loops.h"

typedef struct {
    const blz_term *first; /* has the type and size of its cells; NULL where it has none */
    blz_slot head;         /* the variable at the start of a pass */
} carried;

typedef struct {
    blz_compiler *compiler;
    const blz_user_loop *loop;
    const blz_path *before;
    carried *variables;
    bool may_peel, wants_peeling;
} rolling;

static const blz_term *unusable(blz_compiler *c, const char *why, bool *wants_peeling)
{
    return blz_mc_term(
        c, (blz_term){.kind = BLZ_TERM_UNUSABLE, .text = why, .wants_peeling = wants_peeling});
}

static void expect_change(rolling *r, const blz_syntax *target)
{
    blz_compiler *c = r->compiler;
    const blz_syntax *name = target->kind == BLZ_SYNTAX_INDEX ? target->children[0] : target;

    if (name->kind != BLZ_SYNTAX_NAME)
        return;
    const blz_slot *slot = &c->frame->slots[name->symbol];
    carried *variable = &r->variables[slot - c->slots];
    if (slot->term && blz_mc_is_small(c, slot->term))
        variable->first = slot->term;
    else if (!slot->term)
        variable->head.term = unusable(c, "is used before it is set", &r->wants_peeling);
}

/* A first guess, which spares most of the tries. */
static void expect_changes(rolling *r, const blz_syntax *node)
{
    if (node->kind == BLZ_SYNTAX_ASSIGN) {
        for (int i = 1; i < node->count; i++)
            expect_change(r, node->children[i]);
        return;
    }
    if (node->kind == BLZ_SYNTAX_FOR)
        expect_change(r, node->children[0]);
    for (int i = 0; i < node->count; i++)
        expect_changes(r, node->children[i]);
}

static int add_cell(blz_compiler *c, int loop, int first)
{
    const int cell = blz_mc_add(c, BLZ_RECIPE_CELL, c->steps[first].type, first, BLZ_NO_STEP);

    c->steps[cell].slot = loop;
    return cell;
}

/* Cells start from the variable's value, or from zeros where it is not set yet. */
static const blz_term *first_values(blz_compiler *c, const blz_term *template, const blz_term *own)
{
    int *steps;

    if (own && blz_mc_is_small(c, own))
        return blz_mc_converted(c, blz_mc_numbers(c, own, "a variable"), template->type);

    const blz_term *zeros =
        blz_mc_matrix(c, template->type, template->rows, template->columns, &steps);
    for (int i = 0; i < blz_mc_count(zeros); i++)
        steps[i] = blz_mc_constant(c, template->type, 0);
    return zeros;
}

static void make_cells(blz_compiler *c, int loop, blz_slot *slot)
{
    const blz_term *first = slot->term;
    int *steps;

    slot->term = blz_mc_matrix(c, first->type, first->rows, first->columns, &steps);
    for (int i = 0; i < blz_mc_count(first); i++)
        steps[i] = add_cell(c, loop, first->steps[i]);
    if (slot->is_set != BLZ_ALWAYS)
        slot->is_set = add_cell(c, loop, slot->is_set);
}

static int open_loop(rolling *r, int enters)
{
    blz_compiler *c = r->compiler;

    for (int i = 0; i < c->slot_count; i++) {
        const carried *variable = &r->variables[i];
        if (variable->first)
            c->slots[i].term = first_values(c, variable->first, c->slots[i].term);
        else
            c->slots[i].term = variable->head.term;
    }
    const int loop = blz_mc_add(c, BLZ_RECIPE_LOOP, BLZ_LOGICAL, enters, BLZ_NO_STEP);
    for (int i = 0; i < c->slot_count; i++) {
        if (r->variables[i].first)
            make_cells(c, loop, &c->slots[i]);
        r->variables[i].head = c->slots[i];
    }
    c->active = c->guarded = BLZ_ALWAYS;
    return loop;
}

static bool has_same_size(const blz_compiler *c, const blz_term *a, const blz_term *b)
{
    return blz_mc_is_small(c, a) && blz_mc_is_small(c, b) &&
           blz_mc_size(c, a, 0, 1) == blz_mc_size(c, b, 0, 1) &&
           blz_mc_size(c, a, 1, 2) == blz_mc_size(c, b, 1, 2);
}

static void give_up_on(rolling *r, carried *variable, const blz_term *after)
{
    variable->first = NULL;
    variable->head.term = blz_mc_clash(r->compiler, variable->head.term, after);
    r->wants_peeling |= r->may_peel;
}

/* Revises what is assumed of a variable, given what it holds after a pass; false if it had to. */
static bool agrees(rolling *r, carried *variable, const blz_term *after)
{
    blz_compiler *c = r->compiler;
    const blz_term *head = variable->head.term;
    blz_type type;

    if (blz_mc_is_same(head, after))
        return true;
    if (!head || head->wants_peeling) {
        if (blz_mc_is_small(c, after))
            variable->first = blz_mc_numbers(c, after, "a variable");
        else
            variable->head.term = unusable(c, "is set in a loop, and is no number", NULL);
        return false;
    }
    if (head->kind == BLZ_TERM_UNUSABLE)
        return true;
    if (!has_same_size(c, head, after) || !blz_mc_joint_type(head->type, after->type, &type) ||
        (r->may_peel && blz_real_type(head->type) != blz_real_type(after->type))) {
        give_up_on(r, variable, after);
        return false;
    }
    if (variable->first && type == head->type)
        return true;

    blz_term wider = *blz_mc_numbers(c, head, "a variable");
    wider.type = type;
    variable->first = blz_mc_term(c, wider);
    return false;
}

static void add_next(blz_compiler *c, int cell, int value)
{
    if (cell != value)
        blz_mc_add(c, BLZ_RECIPE_NEXT, c->steps[cell].type, cell, value);
}

static void pass_on_variables(const rolling *r)
{
    blz_compiler *c = r->compiler;

    for (int i = 0; i < c->slot_count; i++) {
        if (r->variables[i].first)
            c->slots[i].term =
                blz_mc_converted(c, blz_mc_numbers(c, c->slots[i].term, "a variable"),
                                 r->variables[i].head.term->type);
    }
    for (int i = 0; i < c->slot_count; i++) {
        const blz_slot head = r->variables[i].head;

        for (int k = 0; r->variables[i].first && k < blz_mc_count(head.term); k++)
            add_next(c, head.term->steps[k], c->slots[i].term->steps[k]);
        if (r->variables[i].first && head.is_set != BLZ_ALWAYS)
            add_next(c, head.is_set, c->slots[i].is_set);
        c->slots[i] = head;
        if (head.term && head.term->wants_peeling == &r->wants_peeling)
            c->slots[i].term = NULL; /* no pass sets it after all */
    }
}

static bool try_rolling(rolling *r, int enters)
{
    blz_compiler *c = r->compiler;
    blz_user_loop inner = *r->loop;
    const bool counts = inner.node->kind == BLZ_SYNTAX_FOR;
    const int loop = open_loop(r, enters);
    const int counter = counts ? add_cell(c, loop, inner.passes) : BLZ_NO_STEP;
    bool settled = true;

    inner.passes = counter;
    inner.exits.breaks = NULL;
    blz_mc_loop_pass(c, &inner);
    const int again = blz_mc_and(c, c->active, blz_mc_loop_test(c, &inner));
    blz_mc_join(c, inner.exits.breaks);

    for (int i = 0; i < c->slot_count; i++)
        settled &= agrees(r, &r->variables[i], c->slots[i].term);
    if (!settled || r->wants_peeling)
        return false;
    pass_on_variables(r);
    add_next(c, counter, inner.passes);
    c->steps[blz_mc_add(c, BLZ_RECIPE_REPEAT, BLZ_LOGICAL, again, BLZ_NO_STEP)].slot = loop;
    return true;
}

bool blz_mc_roll(blz_compiler *c, const blz_user_loop *loop, int enters, bool may_peel)
{
    rolling *r = blz_take_zeros(c->workspace, 1, sizeof *r);
    const int first_step = c->step_count;
    const int guarded = c->guarded;

    *r = (rolling){c,
                   loop,
                   blz_mc_save(c, c->active, NULL),
                   blz_take_zeros(c->workspace, (size_t)c->slot_count, sizeof(carried)),
                   may_peel,
                   false};
    for (int i = 0; i < c->slot_count; i++)
        r->variables[i].head = c->slots[i];
    expect_changes(r, loop->node);

    for (;;) {
        const bool done = try_rolling(r, enters);
        c->guarded = guarded;
        c->active = r->before->active;
        if (done)
            return true;
        c->step_count = first_step;
        blz_mc_resume(c, r->before);
        if (r->wants_peeling && !may_peel)
            blz_refuse_at(c->workspace, loop->node->spot,
                          "the loop may use a variable before it is set");
        if (r->wants_peeling)
            return false;
    }
}
