/* What the parser's files share. After a mistake, expressions read no further; the statement
 * then becomes a refused node, and parsing goes on from its end. */
#ifndef BLZ_MLANG_COMPILER_PARSER_H
#define BLZ_MLANG_COMPILER_PARSER_H

#include "mlang/compiler/syntax.h"

typedef struct {
    blz_workspace *workspace;
    const blz_token *token;
    blz_definition *function;
    blz_definition **last; /* where the next named function is linked */
    blz_syntax *mistake;
    int nesting;
    bool functions_nest; /* as they may where each has an end */
} blz_parser;

/* parser.c. A symbol or a keyword is known by its text. */
bool blz_parser_sees(const blz_parser *p, const char *text);
bool blz_parser_takes(blz_parser *p, const char *text);
void blz_parser_expect(blz_parser *p, const char *text);
/* Notes that the token does not belong here. */
blz_syntax *blz_parser_stumble(blz_parser *p);
/* The caller takes one from `nesting` afterwards. */
void blz_parser_descend(blz_parser *p);

blz_syntax *blz_syntax_make(blz_parser *p, blz_syntax_kind kind, blz_spot spot, const char *text);
blz_syntax *blz_syntax_add(blz_parser *p, blz_syntax *node, const blz_syntax *child);
blz_definition *blz_definition_make(blz_parser *p);

/* parse_expression.c */
blz_syntax *blz_parse_name(blz_parser *p);
blz_syntax *blz_parse_expression(blz_parser *p);
/* The current function's, from after the opening parenthesis. */
void blz_parse_inputs(blz_parser *p);
/* The function of an operator that takes two operands; NULL for any other symbol. */
const char *blz_binary_function(const char *symbol);

/* parse_statement.c */
bool blz_parser_skip_separators(blz_parser *p);
/* The node; or after a mistake, that, with the rest of the statement passed over. */
const blz_syntax *blz_parser_recover(blz_parser *p, const blz_syntax *node);
blz_syntax *blz_parse_block(blz_parser *p);

/* parse_function.c. From after the keyword. */
void blz_parse_function(blz_parser *p);

#endif
