/* M source as tokens, in MATLAB's spellings and Octave's. */
#ifndef BLZ_MLANG_COMPILER_LEXER_H
#define BLZ_MLANG_COMPILER_LEXER_H

#include "kernel/type.h"
#include "mlang/compiler/workspace.h"

#include <string.h>

enum {
    BLZ_MOST_SOURCE_BYTES = 1 << 20,
    BLZ_MOST_NESTING = 100 /* of brackets, blocks and functions */
};

typedef enum {
    BLZ_TOKEN_FINISH,
    BLZ_TOKEN_NAME,
    BLZ_TOKEN_KEYWORD, /* every spelling of a block's end is "end" */
    BLZ_TOKEN_SYMBOL,  /* an operator or punctuation; a line's end is "\n", and "!" is "~" */
    BLZ_TOKEN_NUMBER,
    BLZ_TOKEN_TEXT,
    BLZ_TOKEN_REFUSED /* `text` says what it is */
} blz_token_kind;

typedef struct {
    blz_type type; /* a complex one stands for an imaginary number */
    blz_number number;
    uint64_t digits; /* of a plain whole number that fits, which a double may have rounded; or 0 */
} blz_numeral;

typedef struct {
    blz_token_kind kind;
    int depth; /* of the brackets around it */
    bool starts_statement;
    blz_spot spot;
    const char *text;
    blz_numeral numeral;
} blz_token;

/* The last token is BLZ_TOKEN_FINISH. In a matrix, a blank that parts elements becomes a comma. */
const blz_token *blz_tokenize(blz_workspace *w, const char *source, const char *text, size_t size);

/* Reads the number that the text starts with, and gives its length; 0 if it is malformed. */
size_t blz_read_numeral(const char *text, blz_numeral *out);

static inline bool blz_is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

#endif
