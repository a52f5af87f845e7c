/* The syntax tree of M source. What the compiler cannot take is a node too, so that it is refused
 * only if a call reaches it. */
#ifndef BLZ_MLANG_COMPILER_SYNTAX_H
#define BLZ_MLANG_COMPILER_SYNTAX_H

#include "mlang/compiler/lexer.h"

/* The comments list a node's children. */
typedef enum {
    BLZ_SYNTAX_REFUSED, /* `text` says what it is */

    BLZ_SYNTAX_NUMBER,
    BLZ_SYNTAX_TEXT,
    BLZ_SYNTAX_NAME,
    BLZ_SYNTAX_COLON,    /* alone, as a subscript */
    BLZ_SYNTAX_END,      /* in a subscript */
    BLZ_SYNTAX_IGNORED,  /* ~ for an input or an output */
    BLZ_SYNTAX_OPERATOR, /* operands; `text` is its function */
    BLZ_SYNTAX_AND_THEN, /* two operands */
    BLZ_SYNTAX_OR_ELSE,  /* two operands */
    BLZ_SYNTAX_RANGE,    /* start, maybe a step, limit */
    BLZ_SYNTAX_INDEX,    /* what is indexed or called, then the arguments */
    BLZ_SYNTAX_FIELD,    /* the struct; `text` is the field */
    BLZ_SYNTAX_MATRIX,   /* rows */
    BLZ_SYNTAX_CELL,     /* rows */
    BLZ_SYNTAX_ROW,      /* elements */
    BLZ_SYNTAX_HANDLE,   /* `text` is the function */
    BLZ_SYNTAX_LAMBDA,   /* `function` */

    BLZ_SYNTAX_BLOCK,  /* statements */
    BLZ_SYNTAX_ASSIGN, /* the value, then any targets; for += and its like, `text` is "plus" */
    BLZ_SYNTAX_IF,     /* pairs of a condition and a block, then maybe a block */
    BLZ_SYNTAX_SWITCH, /* the subject, then as BLZ_SYNTAX_IF with labels for conditions */
    BLZ_SYNTAX_FOR,    /* the variable, its values, a block */
    BLZ_SYNTAX_WHILE,  /* a condition, a block */
    BLZ_SYNTAX_UNTIL,  /* a condition, a block */
    BLZ_SYNTAX_BREAK,
    BLZ_SYNTAX_CONTINUE,
    BLZ_SYNTAX_RETURN,

    /* An input: its name, then maybe a default. `text` is the class that it takes on, or NULL. */
    BLZ_SYNTAX_DECLARATION
} blz_syntax_kind;

typedef struct blz_syntax {
    blz_syntax_kind kind;
    blz_spot spot;
    const char *text;
    blz_numeral numeral;
    int symbol; /* of a name: its place among its function's names */
    struct blz_definition *function;
    const struct blz_syntax **children;
    int count, height;
} blz_syntax;

typedef struct blz_definition {
    const char *name; /* NULL for an anonymous function */
    blz_spot spot;
    struct blz_definition *parent; /* that it is written inside */
    struct blz_definition *next;   /* named one in the source */
    blz_syntax *inputs, *outputs;  /* rows of names */
    blz_syntax *declarations;      /* a row */
    const blz_syntax *body;        /* a block; an expression for an anonymous function */
    const char **names;
    int name_count;
} blz_definition;

/* The first of the named functions in a file. */
const blz_definition *blz_parse_functions(blz_workspace *w, const char *source, const char *text,
                                          size_t size);
const blz_definition *blz_parse_anonymous(blz_workspace *w, const char *source, const char *text,
                                          size_t size);
/* Negative if the function does not mention the name. */
int blz_find_symbol(const blz_definition *function, const char *name);

#endif
