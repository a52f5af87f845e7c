#include "kernel/user/tokens.h"

#include <string.h>

/* PTX has dollars in names, and a byte past ASCII is part of some letter. */
static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '$' || (unsigned char)c > 127;
}

blz_c_span blz_c_whole(const char *text)
{
    return (blz_c_span){text, text + strlen(text)};
}

blz_c_span blz_c_line(blz_c_span *span)
{
    const char *start = span->at;
    bool continues = false;

    for (; span->at < span->end && (*span->at != '\n' || continues); span->at++) {
        if (*span->at != '\r')
            continues = *span->at == '\\';
    }
    return (blz_c_span){start, span->at};
}

static void skip_space(blz_c_span *span)
{
    while (span->at < span->end) {
        if (strncmp(span->at, "//", 2) == 0) {
            blz_c_line(span);
        } else if (strncmp(span->at, "/*", 2) == 0) {
            const char *closing = strstr(span->at + 2, "*/");
            span->at = closing && closing + 2 < span->end ? closing + 2 : span->end;
        } else if (strchr(" \t\n\r\f\v\\", *span->at)) {
            span->at++;
        } else {
            return;
        }
    }
}

/* A quote that is never closed, as in the text of an #error, ends with its line. */
static void skip_quoted(blz_c_span *span, char quote)
{
    while (span->at < span->end && *span->at != '\n') {
        const char c = *span->at++;
        if (c == quote)
            return;
        if (c == '\\' && span->at < span->end)
            span->at++;
    }
}

blz_c_token blz_c_next(blz_c_span *span)
{
    skip_space(span);

    const char *start = span->at;
    if (start == span->end)
        return (blz_c_token){start, 0};
    span->at++;
    if (*start == '"' || *start == '\'')
        skip_quoted(span, *start);
    while (is_letter(*start) && span->at < span->end && is_letter(*span->at))
        span->at++;
    return (blz_c_token){start, (int)(span->at - start)};
}

bool blz_c_accept(blz_c_span *span, const char *text)
{
    blz_c_span rest = *span;

    if (!blz_c_is(blz_c_next(&rest), text))
        return false;
    *span = rest;
    return true;
}

blz_c_span blz_c_bracketed(blz_c_span *span, char opening, char closing)
{
    const char *start = span->at;

    for (int depth = 1;;) {
        const blz_c_token token = blz_c_next(span);
        if (token.length > 0)
            depth += (*token.start == opening) - (*token.start == closing);
        if (token.length == 0 || depth == 0)
            return (blz_c_span){start, token.start};
    }
}

bool blz_c_equal(blz_c_token a, blz_c_token b)
{
    return a.length == b.length && memcmp(a.start, b.start, (size_t)a.length) == 0;
}

bool blz_c_is(blz_c_token token, const char *text)
{
    return blz_c_equal(token, (blz_c_token){text, (int)strlen(text)});
}

bool blz_c_is_word(blz_c_token token)
{
    return token.length > 0 && is_letter(*token.start);
}

bool blz_c_is_among(blz_c_token token, const char *const *texts)
{
    while (*texts && !blz_c_is(token, *texts))
        texts++;
    return *texts != NULL;
}
