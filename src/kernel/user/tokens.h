/* Just enough of the tokens of C, C++ and PTX to read declarations. */
#ifndef BLZ_KERNEL_USER_TOKENS_H
#define BLZ_KERNEL_USER_TOKENS_H

#include "blazer/core.h"

/* A word, a quoted text, or one other character. At the end of the span, its length is 0. */
typedef struct {
    const char *start;
    int length;
} blz_c_token;

/* What is left to read of a text that ends in NUL, there or later. */
typedef struct {
    const char *at, *end;
} blz_c_span;

blz_c_span blz_c_whole(const char *text);
/* Passes over white space and comments. */
blz_c_token blz_c_next(blz_c_span *span);
/* Takes the next token if it is this text. */
bool blz_c_accept(blz_c_span *span, const char *text);
/* After an opening bracket: takes all up to its partner, and gives what lay between them. */
blz_c_span blz_c_bracketed(blz_c_span *span, char opening, char closing);
/* Takes the rest of a preprocessor's line, with its continuations. */
blz_c_span blz_c_line(blz_c_span *span);

bool blz_c_is(blz_c_token token, const char *text);
bool blz_c_equal(blz_c_token a, blz_c_token b);
/* A name or a number. */
bool blz_c_is_word(blz_c_token token);
/* The list ends in NULL. */
bool blz_c_is_among(blz_c_token token, const char *const *texts);

#endif
