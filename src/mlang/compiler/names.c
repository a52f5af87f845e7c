/* What a name stands for: a variable of this call or of one around it, a captured value, or a
 * function of the same source, of the user's, or of the table. */
#include "mlang/compiler/compiler.h"

#include "kernel/cause.h"
#include "mlang/call.h"

#include <string.h>

typedef struct blz_parsed_source {
    const char *label, *text;
    const blz_definition *first;
    struct blz_parsed_source *next;
} parsed_source;

static const blz_definition *parse_once(blz_compiler *c, const blz_answer *answer)
{
    const blz_m_source *source = &answer->source;
    const char *label =
        source->file ? source->file : blz_take_text(c->workspace, "function %s", source->name);

    for (const parsed_source *known = c->sources; known; known = known->next) {
        if (strcmp(known->label, label) == 0 && strcmp(known->text, source->text) == 0)
            return known->first;
    }
    const parsed_source parsed = {
        label, source->text,
        blz_parse_functions(c->workspace, label, source->text, answer->text_size), c->sources};
    if (!parsed.first)
        blz_refuse_at(c->workspace, (blz_spot){.source = label}, "it defines no function");
    c->sources = blz_take_copy(c->workspace, &parsed, 1, sizeof parsed);
    return parsed.first;
}

static bool is_named_by_file(const char *name, const char *file)
{
    const char *slash = file ? strrchr(file, '/') : NULL;
    const char *base = slash ? slash + 1 : file;

    return !file || (strncmp(base, name, strlen(name)) == 0 && base[strlen(name)] == '.');
}

/* A file's first function is known by the file's name, whatever its heading says. */
static const blz_definition *find_definition(blz_compiler *c, const blz_definition *first,
                                             const blz_m_source *source)
{
    if (is_named_by_file(source->name, source->file))
        return first;
    for (const blz_definition *function = first; function; function = function->next) {
        if (strcmp(function->name, source->name) == 0)
            return function;
    }
    blz_refuse_at(c->workspace, (blz_spot){.source = source->file}, "it has no function '%s'",
                  source->name);
}

const blz_callee *blz_mc_function_of_answer(blz_compiler *c, int question)
{
    const blz_answer answer = c->inquiry->answers[question];
    blz_callee callee = {.name = answer.source.name, .question = question};

    if (answer.source.text && !answer.source.name) {
        const char *label = blz_take_text(c->workspace, "%.60s%s", answer.source.text,
                                          answer.text_size > 60 ? "..." : "");
        callee.function =
            blz_parse_anonymous(c->workspace, label, answer.source.text, answer.text_size);
    } else if (answer.source.text) {
        callee.siblings = parse_once(c, &answer);
        callee.function = find_definition(c, callee.siblings, &answer.source);
    }
    return blz_take_copy(c->workspace, &callee, 1, sizeof callee);
}

static const blz_term *term_of_answer(blz_compiler *c, int question)
{
    const blz_m_value value = c->inquiry->answers[question].value;
    blz_term term = {.type = value.type, .question = question};

    if (c->inquiry->answers[question].number < 0)
        return NULL;
    if (blz_m_is_numeric(&value) && blz_m_numel(&value) == 1) {
        const blz_binding binding = {.kind = BLZ_BIND_CAPTURE, .index = question};
        return blz_mc_scalar(c, blz_mc_argument(c, binding, value.type, false));
    }
    if (value.kind == BLZ_M_TEXT)
        return blz_mc_text(c, value.data);

    if (blz_m_is_numeric(&value) && !value.is_sparse && value.rank <= BLZ_MAX_DIMS) {
        term.kind = BLZ_TERM_TABLE;
    } else if (value.kind == BLZ_M_STRUCT) {
        term.kind = BLZ_TERM_STRUCT;
    } else if (value.kind == BLZ_M_HANDLE) {
        term.kind = BLZ_TERM_FUNCTION;
        term.callee = blz_mc_function_of_answer(c, question);
    } else {
        blz_mc_refuse(c, "'%s', a captured %s%s array, is not supported",
                      c->inquiry->questions[question].name, value.is_sparse ? "sparse " : "",
                      value.name ? value.name : "numeric");
    }
    return blz_mc_term(c, term);
}

const blz_term *blz_mc_field(blz_compiler *c, const blz_term *record, const char *name)
{
    if (record->kind != BLZ_TERM_STRUCT)
        blz_mc_refuse(c, "a field of anything but a captured struct is not supported");

    const blz_term *field =
        term_of_answer(c, blz_inquire(c->inquiry, BLZ_ASK_VARIABLE, record->question, name));
    if (!field)
        blz_mc_refuse(c, "the struct has no field '%s'", name);
    return field;
}

static bool lists(const blz_syntax *row, const char *name)
{
    for (int i = 0; i < row->count; i++) {
        if (strcmp(row->children[i]->text, name) == 0)
            return true;
    }
    return false;
}

/* Whether the name is looked for outside the function. */
static bool is_shared(const blz_definition *function, const char *name)
{
    if (lists(function->inputs, name) || lists(function->outputs, name))
        return false;
    for (const blz_definition *outer = function->parent; outer && function->name;
         outer = outer->parent) {
        if (blz_find_symbol(outer, name) >= 0)
            return true;
    }
    return !function->name;
}

/* The outermost compiled call that the name leads to. */
static const blz_frame *owner_of(blz_compiler *c, const char *name)
{
    const blz_frame *frame = c->frame;

    while (frame->callee->parent && is_shared(frame->callee->function, name)) {
        frame = frame->callee->parent;
        if (frame->has_ended)
            blz_mc_refuse(c, "'%s' belongs to a call that has returned", name);
    }
    return frame;
}

static const blz_term *read_slot(blz_compiler *c, blz_slot slot, const char *name)
{
    int *steps;

    if (slot.term && slot.term->wants_peeling) {
        *slot.term->wants_peeling = true;
        return blz_mc_number(c, 0); /* for a pass that will be taken back */
    }
    if (slot.term && slot.term->kind == BLZ_TERM_UNUSABLE)
        blz_mc_refuse(c, "'%s' %s", name, slot.term->text);
    if (!slot.term || slot.is_set == BLZ_ALWAYS)
        return slot.term;
    if (slot.term->kind != BLZ_TERM_NUMBERS)
        blz_mc_refuse(c, "'%s' is not set on every path", name);

    const blz_term *term = slot.term;
    const blz_term *checked = blz_mc_matrix(c, term->type, term->rows, term->columns, &steps);
    const int is_unset = blz_mc_not(c, slot.is_set);
    for (int i = 0; i < blz_mc_count(term); i++)
        steps[i] = blz_mc_check(c, BLZ_CAUSE_UNSET, term->steps[i], is_unset);
    return checked;
}

const blz_term *blz_mc_variable(blz_compiler *c, const char *name)
{
    const blz_frame *owner = owner_of(c, name);
    const blz_callee *callee = owner->callee;
    const int symbol = blz_find_symbol(callee->function, name);

    if (is_shared(callee->function, name))
        return term_of_answer(c, blz_inquire(c->inquiry, BLZ_ASK_VARIABLE, callee->question, name));
    return symbol < 0 ? NULL : read_slot(c, owner->slots[symbol], name);
}

blz_slot *blz_mc_slot_to_set(blz_compiler *c, const char *name)
{
    const blz_frame *owner = owner_of(c, name);

    if (is_shared(owner->callee->function, name))
        blz_mc_refuse(c,
                      "assigning to '%s', a variable of the function around this one, is not "
                      "supported",
                      name);
    return &owner->slots[blz_find_symbol(owner->callee->function, name)];
}

static const blz_frame *call_of(const blz_frame *frame, const blz_definition *function)
{
    while (frame && frame->callee->function != function)
        frame = frame->callee->parent;
    return frame ? frame->original : NULL;
}

const blz_callee *blz_mc_function(blz_compiler *c, const char *name)
{
    const blz_callee *caller = c->frame->callee;
    blz_callee callee = {.name = name, .siblings = caller->siblings, .question = caller->question};

    for (const blz_definition *scope = caller->function; !callee.function; scope = scope->parent) {
        for (const blz_definition *other = caller->siblings; other; other = other->next) {
            if (other->parent == scope && strcmp(other->name, name) == 0)
                callee.function = other;
        }
        if (!scope)
            break;
    }
    if (callee.function) {
        callee.parent = call_of(c->frame, callee.function->parent);
        return blz_take_copy(c->workspace, &callee, 1, sizeof callee);
    }

    const int question = blz_inquire(c->inquiry, BLZ_ASK_FUNCTION, caller->question, name);
    if (c->inquiry->answers[question].source.text)
        return blz_mc_function_of_answer(c, question);
    return blz_take_copy(c->workspace, &callee, 1, sizeof callee);
}

/* An anonymous function keeps the values that variables have when it is made. */
static const blz_frame *freeze(blz_compiler *c, const blz_frame *frame)
{
    if (!frame)
        return NULL;

    blz_frame *copy = blz_take_copy(c->workspace, frame, 1, sizeof *frame);
    blz_callee *callee = blz_take_copy(c->workspace, frame->callee, 1, sizeof *callee);
    copy->slots = blz_take_copy(c->workspace, frame->slots, (size_t)callee->function->name_count,
                                sizeof *frame->slots);
    copy->callee = callee;
    callee->parent = freeze(c, callee->parent);
    return copy;
}

const blz_callee *blz_mc_close_over(blz_compiler *c, const blz_definition *anonymous)
{
    blz_callee callee = *c->frame->callee;

    callee.name = NULL;
    callee.function = anonymous;
    callee.parent = freeze(c, c->frame);
    return blz_take_copy(c->workspace, &callee, 1, sizeof callee);
}
