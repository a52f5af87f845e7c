/* This runs no preprocessor. What could depend on one is refused, never guessed. */
#include "kernel/user/prototype.h"

#include "base/error.h"
#include "kernel/type.h"
#include "kernel/user/type_names.h"

#include <string.h>

enum { MOST_LOOKUPS = 32 }; /* for one parameter; definitions may go round in circles */

typedef struct {
    const char *source;
    int lookups;
} context;

/* One declaration, as far as it has been read. */
typedef struct {
    blz_type type;
    bool has_type, has_sign, is_unsigned, has_name;
    bool is_const; /* of the elements */
    bool is_local;
    bool is_bad;
    int stars;
} declared;

static declared read_declaration(context *c, blz_c_span span);

static bool is_equal(declared a, declared b)
{
    return a.type == b.type && a.has_type == b.has_type && a.is_const == b.is_const &&
           a.is_local == b.is_local && a.is_bad == b.is_bad && a.stars == b.stars;
}

/* Takes all up to the token `stop`, outside any brackets, and gives what came before it. */
static blz_c_span take_until(blz_c_span *span, const char *stop)
{
    const char *start = span->at;

    for (;;) {
        const blz_c_token token = blz_c_next(span);
        if (token.length == 0 || blz_c_is(token, stop))
            return (blz_c_span){start, token.start};
        if (blz_c_is(token, "("))
            blz_c_bracketed(span, '(', ')');
        else if (blz_c_is(token, "<"))
            blz_c_bracketed(span, '<', '>');
        else if (blz_c_is(token, "{"))
            blz_c_bracketed(span, '{', '}');
    }
}

static blz_c_token last_token(blz_c_span span)
{
    blz_c_token last = {span.at, 0};

    for (blz_c_token token; (token = blz_c_next(&span)).length > 0;)
        last = token;
    return last;
}

/* Moves on to the next typedef, using or #define of the name. */
static bool next_definition(blz_c_span *rest, blz_c_token name, blz_c_span *meaning, bool *is_macro)
{
    for (blz_c_token token; (token = blz_c_next(rest)).length > 0;) {
        blz_c_span ahead = *rest;

        *is_macro = blz_c_is(token, "#") && blz_c_accept(&ahead, "define");
        if (*is_macro && blz_c_equal(blz_c_next(&ahead), name)) {
            *meaning = blz_c_line(&ahead);
            return true;
        }
        if (blz_c_is(token, "using") && blz_c_equal(blz_c_next(&ahead), name) &&
            blz_c_accept(&ahead, "=")) {
            *meaning = take_until(&ahead, ";");
            return true;
        }
        if (blz_c_is(token, "typedef")) {
            *meaning = take_until(rest, ";");
            const blz_c_token defined = last_token(*meaning);
            meaning->end = defined.start;
            if (blz_c_equal(defined, name))
                return true;
        }
    }
    return false;
}

/* False if the source does not define the name. Definitions that differ make the result bad. */
static bool add_definition(context *c, blz_c_token name, declared *d)
{
    blz_c_span rest = blz_c_whole(c->source ? c->source : "");
    blz_c_span meaning;
    declared defined = {0};
    bool is_macro = false;
    bool is_typedef = false;
    int found = 0;

    while (!d->is_bad && next_definition(&rest, name, &meaning, &is_macro)) {
        const declared next =
            ++c->lookups > MOST_LOOKUPS ? (declared){.is_bad = true} : read_declaration(c, meaning);
        d->is_bad = next.is_bad || (found++ > 0 && !is_equal(next, defined));
        defined = next;
        is_typedef = !is_macro;
    }
    if (defined.has_type) {
        d->type = defined.type;
        d->has_type = true;
    }
    /* Before a typedef of a pointer, const is said of the pointer. */
    if (is_typedef && defined.stars > 0)
        d->is_const = false;
    d->is_const |= defined.is_const;
    d->is_local |= defined.is_local;
    d->stars += defined.stars;
    return found > 0 || d->is_bad;
}

static void add_named_type(context *c, blz_c_token name, blz_c_span *span, declared *d)
{
    while (blz_c_accept(span, ":")) {
        d->is_bad |= !blz_c_accept(span, ":");
        name = blz_c_next(span);
    }

    if (blz_c_accept(span, "<")) {
        const declared part = read_declaration(c, blz_c_bracketed(span, '<', '>'));
        d->is_bad |= !blz_c_is(name, "complex") || part.is_bad || !part.has_type ||
                     part.stars > 0 || (part.type != BLZ_DOUBLE && part.type != BLZ_SINGLE);
        d->type = blz_complex_type(part.type);
        d->has_type = true;
    } else if (blz_find_type_name(name, &d->type)) {
        d->has_type = true;
    } else if (!add_definition(c, name, d)) {
        d->is_bad = true;
    }
}

/* C's own words come in any order: "long unsigned int". */
static bool add_keyword(blz_c_token word, declared *d)
{
    static const char *const keywords[] = {"char", "short", "int", "long", "float", "double", NULL};
    blz_type type;

    if (blz_c_is(word, "signed") || blz_c_is(word, "unsigned")) {
        d->has_sign = true;
        d->is_unsigned = blz_c_is(word, "unsigned");
        return true;
    }
    if (!blz_c_is_among(word, keywords) || !blz_find_type_name(word, &type))
        return false;

    if (d->has_type && (blz_is_float(type) || blz_is_float(d->type) || d->stars > 0))
        d->is_bad = true;
    if (!d->has_type || type != BLZ_INT32)
        d->type = type;
    d->has_type = true;
    return true;
}

/* OpenCL's plain words for address spaces are good names in CUDA, so they count before the type. */
static bool add_qualifier(blz_c_token word, declared *d)
{
    static const char *const idle[] = {"volatile",  "restrict", "__restrict",        "__restrict__",
                                       "struct",    "register", "__grid_constant__", "__global",
                                       "__private", NULL};
    const bool is_early = !d->has_type && !d->has_sign;

    if (blz_c_is(word, "const") || blz_c_is(word, "__constant") ||
        (is_early && blz_c_is(word, "constant")))
        d->is_const |= d->stars == 0;
    else if (blz_c_is(word, "__local") || (is_early && blz_c_is(word, "local")))
        d->is_local = true;
    else
        return blz_c_is_among(word, idle) ||
               (is_early && (blz_c_is(word, "global") || blz_c_is(word, "private")));
    return true;
}

static void apply_sign(declared *d)
{
    if (!d->has_sign)
        return;
    if (!d->has_type)
        d->type = BLZ_INT32;
    d->has_type = true;
    d->is_bad |= !blz_is_signed_integer(d->type);
    if (d->is_unsigned && !d->is_bad)
        d->type = (blz_type)(d->type - BLZ_INT8 + BLZ_UINT8);
}

static void add_word(context *c, blz_c_token word, blz_c_span *span, declared *d)
{
    if (add_keyword(word, d) || add_qualifier(word, d))
        return;
    if (d->has_type || d->has_sign)
        d->has_name = true;
    else
        add_named_type(c, word, span, d);
}

static declared read_declaration(context *c, blz_c_span span)
{
    declared d = {0};

    for (blz_c_token token; !d.is_bad && (token = blz_c_next(&span)).length > 0;) {
        if (blz_c_is(token, "="))
            break;
        /* What was taken for the name was a macro, then. */
        d.is_bad = d.has_name && blz_c_is(token, "*");
        if (blz_c_is(token, "["))
            blz_c_bracketed(&span, '[', ']');
        if (blz_c_is(token, "*") || blz_c_is(token, "["))
            d.stars++;
        else if (blz_c_is(token, "__attribute__") && blz_c_accept(&span, "("))
            blz_c_bracketed(&span, '(', ')');
        else if (blz_c_is_word(token))
            add_word(c, token, &span, &d);
        else
            d.is_bad = d.has_type || !blz_c_is(token, ":");
    }
    apply_sign(&d);
    return d;
}

static blz_status fail_parameter(blz_c_span text, int index, const char *why)
{
    blz_c_span rest = text;
    const char *start = blz_c_next(&rest).start;

    return blz_fail(BLZ_ERR_TYPE, "the kernel's parameter %d, '%.*s', %s", index + 1,
                    (int)(text.end - start), start, why);
}

static blz_status add_parameter(blz_c_span text, const char *source, blz_prototype *out)
{
    const declared d = read_declaration(&(context){.source = source}, text);
    blz_user_parameter_kind kind = d.is_const ? BLZ_PARAMETER_INPUT : BLZ_PARAMETER_IN_OUT;

    if (out->count == BLZ_MAX_USER_PARAMETERS)
        return blz_fail(BLZ_ERR_LIMIT, "a kernel may have %d parameters", BLZ_MAX_USER_PARAMETERS);
    if (d.is_local)
        kind = BLZ_PARAMETER_LOCAL;
    else if (d.is_bad || !d.has_type)
        return fail_parameter(text, out->count,
                              "is not known to be a number, float2, double2 or bool, or a pointer "
                              "to one. Give a prototype that says what to pass");
    else if (d.stars > 1)
        return fail_parameter(text, out->count, "points to pointers, which no array holds");
    else if (d.stars == 0)
        kind = BLZ_PARAMETER_VALUE;
    out->parameters[out->count++] = (blz_user_parameter){kind, d.is_local ? BLZ_UINT8 : d.type};
    return BLZ_OK;
}

blz_status blz_parse_prototype(blz_c_span list, const char *source, blz_prototype *out)
{
    blz_c_span ahead = list;

    out->count = 0;
    blz_c_accept(&ahead, "void");
    if (blz_c_next(&ahead).length == 0)
        return BLZ_OK;

    for (;;) {
        const blz_c_span text = take_until(&list, ",");
        BLZ_TRY(add_parameter(text, source, out));
        if (text.end == list.end)
            return BLZ_OK;
    }
}

/* Moves on to the next __global__ function of the name. */
static bool next_declaration(blz_c_span *rest, const char *name, blz_c_span *list)
{
    bool is_global = false;

    for (blz_c_token token; (token = blz_c_next(rest)).length > 0;) {
        if (blz_c_is(token, "__global__")) {
            is_global = true;
        } else if (blz_c_is(token, "{") || blz_c_is(token, ";")) {
            is_global = false;
        } else if (is_global && blz_c_is(token, name) && blz_c_accept(rest, "(")) {
            *list = blz_c_bracketed(rest, '(', ')');
            return true;
        }
    }
    return false;
}

blz_status blz_find_declaration(const char *source, const char *name, blz_prototype *out)
{
    blz_c_span rest = blz_c_whole(source);
    blz_c_span list;
    blz_prototype other;

    if (!next_declaration(&rest, name, &list))
        return blz_fail(BLZ_ERR_ARGUMENT,
                        "the source declares no __global__ function '%s'; give a prototype", name);
    BLZ_TRY(blz_parse_prototype(list, source, out));

    while (next_declaration(&rest, name, &list)) {
        BLZ_TRY(blz_parse_prototype(list, source, &other));
        if (other.count != out->count || memcmp(other.parameters, out->parameters,
                                                (size_t)out->count * sizeof *out->parameters) != 0)
            return blz_fail(BLZ_ERR_ARGUMENT,
                            "the source declares '%s' in more than one way; give a prototype",
                            name);
    }
    return BLZ_OK;
}
