/* The parser's steps over tokens, and the making of nodes. */
#include "mlang/compiler/parser.h"

#include <string.h>

enum { MOST_HEIGHT = 1000 }; /* of a tree; each operator of a + b + c adds one */

bool blz_parser_sees(const blz_parser *p, const char *text)
{
    const blz_token_kind kind = p->token->kind;

    return !p->mistake && (kind == BLZ_TOKEN_SYMBOL || kind == BLZ_TOKEN_KEYWORD) &&
           strcmp(p->token->text, text) == 0;
}

bool blz_parser_takes(blz_parser *p, const char *text)
{
    const bool seen = blz_parser_sees(p, text);

    p->token += seen;
    return seen;
}

void blz_parser_expect(blz_parser *p, const char *text)
{
    if (!blz_parser_takes(p, text))
        blz_parser_stumble(p);
}

static const char *describe_mistake(const blz_parser *p)
{
    const blz_token *token = p->token;

    if (token->kind == BLZ_TOKEN_REFUSED)
        return token->text;
    if (token->kind == BLZ_TOKEN_FINISH || blz_parser_sees(p, "\n"))
        return "a statement that ends too soon";
    if (blz_parser_sees(p, "=") || blz_parser_sees(p, "++") || blz_parser_sees(p, "--"))
        return "an assignment inside an expression";
    return blz_take_text(p->workspace, "the syntax at '%s'", token->text);
}

blz_syntax *blz_parser_stumble(blz_parser *p)
{
    if (!p->mistake)
        p->mistake = blz_syntax_make(p, BLZ_SYNTAX_REFUSED, p->token->spot, describe_mistake(p));
    return p->mistake;
}

void blz_parser_descend(blz_parser *p)
{
    if (++p->nesting > BLZ_MOST_NESTING)
        blz_refuse_at(p->workspace, p->token->spot, "the code is nested more than %d deep",
                      BLZ_MOST_NESTING);
}

blz_syntax *blz_syntax_make(blz_parser *p, blz_syntax_kind kind, blz_spot spot, const char *text)
{
    blz_syntax *node = blz_take_zeros(p->workspace, 1, sizeof *node);

    *node = (blz_syntax){.kind = kind, .spot = spot, .text = text};
    return node;
}

blz_syntax *blz_syntax_add(blz_parser *p, blz_syntax *node, const blz_syntax *child)
{
    node->children = blz_take_more(p->workspace, node->children, node->count, sizeof(void *));
    node->children[node->count++] = child;
    if (child->height >= node->height)
        node->height = child->height + 1;
    if (node->height > MOST_HEIGHT)
        blz_refuse_at(p->workspace, node->spot, "an expression is more than %d operators deep",
                      MOST_HEIGHT);
    return node;
}

blz_definition *blz_definition_make(blz_parser *p)
{
    blz_definition *function = blz_take_zeros(p->workspace, 1, sizeof *function);

    function->spot = p->token->spot;
    function->parent = p->function;
    function->inputs = blz_syntax_make(p, BLZ_SYNTAX_ROW, function->spot, NULL);
    function->outputs = blz_syntax_make(p, BLZ_SYNTAX_ROW, function->spot, NULL);
    function->declarations = blz_syntax_make(p, BLZ_SYNTAX_ROW, function->spot, NULL);
    return function;
}

int blz_find_symbol(const blz_definition *function, const char *name)
{
    for (int i = 0; i < function->name_count; i++) {
        if (strcmp(function->names[i], name) == 0)
            return i;
    }
    return -1;
}
