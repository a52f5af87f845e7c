/* Calls. A user's function is written in place, with a frame of variables of its own. */
#include "mlang/compiler/compiler.h"

#include "mlang/call.h"

#include <string.h>

enum { MOST_CALL_DEPTH = 32 };

static const char *name_of(const blz_callee *callee)
{
    return callee->name ? callee->name : "the anonymous function";
}

static void refuse_lists(blz_compiler *c, const blz_syntax *names)
{
    for (int i = 0; i < names->count; i++) {
        const blz_syntax *name = names->children[i];
        if (strcmp(name->text, "varargin") == 0 || strcmp(name->text, "varargout") == 0)
            blz_refuse_at(c->workspace, name->spot, "'%s' is not supported", name->text);
    }
}

static blz_frame *push_frame(blz_compiler *c, const blz_callee *callee, blz_terms inputs,
                             int wanted)
{
    const blz_definition *function = callee->function;
    const int slot_count = function->name_count + 1;
    blz_frame *frame = blz_take_zeros(c->workspace, 1, sizeof *frame);

    refuse_lists(c, function->inputs);
    refuse_lists(c, function->outputs);
    if (inputs.count > function->inputs->count)
        blz_mc_refuse(c, "%s is called with too many inputs", name_of(callee));
    if (function->name && wanted > function->outputs->count)
        blz_mc_refuse(c, "%s is called with too many outputs", name_of(callee));
    if (++c->call_depth > MOST_CALL_DEPTH || c->slot_count + slot_count > BLZ_MOST_SLOTS)
        blz_mc_refuse(c, "recursion, or calls more than %d deep, are not supported",
                      MOST_CALL_DEPTH);

    *frame = (blz_frame){
        .callee = callee,
        .slots = memset(c->slots + c->slot_count, 0, (size_t)slot_count * sizeof *c->slots),
        .input_count = inputs.count,
        .wanted = wanted,
        .original = frame};
    c->slot_count += slot_count;
    *blz_mc_returned_slot(frame) = (blz_slot){blz_mc_scalar(c, BLZ_NEVER), BLZ_ALWAYS};
    for (int i = 0; i < inputs.count; i++) {
        const blz_syntax *input = function->inputs->children[i];
        if (input->kind == BLZ_SYNTAX_NAME)
            frame->slots[input->symbol] = (blz_slot){inputs.items[i], BLZ_ALWAYS};
    }
    return frame;
}

/* Gives an input its default and its class. Sizes and validators are not checked. */
static void declare(blz_compiler *c, const blz_syntax *declaration)
{
    const blz_m_value class = {.kind = BLZ_M_TEXT, .data = declaration->text};
    blz_type type;

    blz_mc_enter(c, declaration);
    blz_slot *slot = &c->frame->slots[declaration->children[0]->symbol];
    if (!slot->term && declaration->count > 1)
        *slot = (blz_slot){blz_mc_value(c, declaration->children[1]), BLZ_ALWAYS};
    if (slot->term && declaration->text && blz_m_find_class(&class, &type) &&
        blz_real_type(slot->term->type) != type)
        slot->term = blz_mc_operate(c, declaration->text, slot->term, NULL);
    c->depth--;
}

static blz_terms read_outputs(blz_compiler *c, int wanted)
{
    const blz_syntax *outputs = c->frame->callee->function->outputs;
    blz_terms results = {0};

    for (int i = 0; i < wanted; i++) {
        c->spot = outputs->children[i]->spot;
        const blz_term *result = blz_mc_variable(c, outputs->children[i]->text);
        if (!result)
            blz_mc_refuse(c, "the output '%s' is never set", outputs->children[i]->text);
        blz_mc_append(c, &results, result);
    }
    return results;
}

static blz_terms run_body(blz_compiler *c, int wanted)
{
    const blz_definition *function = c->frame->callee->function;
    const int entered = c->active;

    for (int i = 0; i < function->declarations->count; i++)
        declare(c, function->declarations->children[i]);
    if (!function->name)
        return blz_mc_values(c, function->body, wanted);

    blz_mc_block(c, function->body);
    blz_mc_join(c, c->frame->returns);
    c->active = entered;
    return read_outputs(c, wanted);
}

static blz_terms call_users_function(blz_compiler *c, const blz_callee *callee, blz_terms inputs,
                                     int wanted)
{
    const blz_subscript_place subscript = c->subscript;
    const blz_spot spot = c->spot;
    const int slot_count = c->slot_count;
    blz_frame *caller = c->frame;

    c->frame = push_frame(c, callee, inputs, wanted);
    c->subscript.array = NULL;
    const blz_terms results = run_body(c, wanted);

    c->frame->has_ended = true;
    c->frame = caller;
    c->call_depth--;
    c->slot_count = slot_count;
    c->subscript = subscript;
    c->spot = spot;
    return results;
}

blz_terms blz_mc_call(blz_compiler *c, const blz_callee *callee, blz_terms inputs, int wanted)
{
    blz_terms results = {0};

    if (callee->function)
        results = call_users_function(c, callee, inputs, wanted);
    else if (!blz_mc_intrinsic(c, callee->name, inputs, wanted, &results))
        results = blz_mc_trace(c, callee->name, inputs, wanted);
    if (results.count < wanted)
        blz_mc_refuse(c, "%s is called with too many outputs", name_of(callee));
    return results;
}

const blz_term *blz_mc_operate(blz_compiler *c, const char *name, const blz_term *x,
                               const blz_term *y)
{
    const blz_term *inputs[] = {x, y};

    return blz_mc_call(c, &(blz_callee){.name = name}, (blz_terms){inputs, y ? 2 : 1}, 1).items[0];
}
