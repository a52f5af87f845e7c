#include "kernel/user/ptx.h"

#include "base/text.h"
#include "kernel/type.h"
#include "kernel/user/entries.h"

#include <stdlib.h>

typedef struct {
    int64_t bytes;
    char letter; /* of its type: f, s, u, or b for any bits */
} ptx_parameter;

/* Moves past the name of the next kernel that is defined here. */
static bool next_entry(blz_c_span *rest, blz_c_token *name)
{
    bool is_extern = false;

    for (blz_c_token token; (token = blz_c_next(rest)).length > 0;) {
        if (!blz_c_is(token, "."))
            continue;
        if (blz_c_accept(rest, "entry") && !is_extern) {
            *name = blz_c_next(rest);
            return true;
        }
        is_extern = blz_c_accept(rest, "extern");
    }
    return false;
}

blz_status blz_ptx_choose_entry(const char *ptx, const char *wanted, char **out)
{
    blz_c_span rest = blz_c_whole(ptx);
    blz_text text = {0};
    char *symbols;

    for (blz_c_token name; next_entry(&rest, &name);)
        blz_text_add(&text, "%.*s ", name.length, name.start);
    BLZ_TRY(blz_text_finish(&text, &symbols));
    const blz_status status = blz_choose_entry(symbols, wanted, out);
    blz_free_text(symbols);
    return status;
}

/* Reads ".param .u64 name," or ".param .align 8 .b8 name[16],". */
static bool next_parameter(blz_c_span *list, ptx_parameter *out)
{
    static const char *const types[] = {"b8", "b16", "b32", "b64", "u8",  "u16", "u32", "u64",
                                        "s8", "s16", "s32", "s64", "f16", "f32", "f64", NULL};
    bool follows_dot = false;

    *out = (ptx_parameter){0};
    for (blz_c_token token; (token = blz_c_next(list)).length > 0 && !blz_c_is(token, ",");) {
        if (follows_dot && blz_c_is_among(token, types))
            *out = (ptx_parameter){strtol(token.start + 1, NULL, 10) / 8, *token.start};
        else if (blz_c_is(token, "["))
            out->bytes *= strtol(blz_c_next(list).start, NULL, 10);
        follows_dot = blz_c_is(token, ".");
    }
    return out->letter != 0;
}

static bool agree(ptx_parameter actual, blz_user_parameter stated)
{
    const bool is_value = stated.kind == BLZ_PARAMETER_VALUE;
    const size_t bytes = is_value ? blz_type_size(stated.type) : sizeof(void *);
    const bool is_float = is_value && blz_is_float(stated.type);

    return stated.kind != BLZ_PARAMETER_LOCAL && actual.bytes == (int64_t)bytes &&
           (actual.letter == 'b' || (actual.letter == 'f') == is_float);
}

blz_status blz_ptx_check_signature(const char *ptx, const char *entry,
                                   const blz_prototype *signature)
{
    blz_c_span rest = blz_c_whole(ptx);
    blz_c_span list = blz_c_whole("");
    int count = 0;

    for (blz_c_token name; next_entry(&rest, &name);) {
        if (blz_c_is(name, entry) && blz_c_accept(&rest, "("))
            list = blz_c_bracketed(&rest, '(', ')');
    }
    for (ptx_parameter actual; next_parameter(&list, &actual); count++) {
        if (count >= signature->count || agree(actual, signature->parameters[count]))
            continue;

        const blz_user_parameter stated = signature->parameters[count];
        return blz_fail(BLZ_ERR_TYPE,
                        "the prototype does not fit %s: parameter %d is no %s%s, but a .%c%lld",
                        entry, count + 1, stated.kind == BLZ_PARAMETER_VALUE ? "" : "pointer to ",
                        blz_type_name(stated.type), actual.letter, 8 * (long long)actual.bytes);
    }
    if (count != signature->count)
        return blz_fail(BLZ_ERR_ARGUMENT, "the prototype has %d parameters, but %s has %d",
                        signature->count, entry, count);
    return BLZ_OK;
}
