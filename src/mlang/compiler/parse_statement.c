/* Statements and blocks. */
#include "base/numbers.h"
#include "mlang/compiler/parser.h"

#include <string.h>

static bool sees_separator(const blz_parser *p)
{
    return p->token->depth == 0 &&
           (blz_parser_sees(p, "\n") || blz_parser_sees(p, ";") || blz_parser_sees(p, ","));
}

static bool sees_end_of_statement(const blz_parser *p)
{
    return sees_separator(p) || p->token->kind == BLZ_TOKEN_FINISH ||
           p->token->kind == BLZ_TOKEN_KEYWORD;
}

/* False at the end of the source. */
bool blz_parser_skip_separators(blz_parser *p)
{
    while (sees_separator(p))
        p->token++;
    return p->token->kind != BLZ_TOKEN_FINISH;
}

static void skip_statement(blz_parser *p)
{
    while (!sees_end_of_statement(p))
        p->token++;
}

const blz_syntax *blz_parser_recover(blz_parser *p, const blz_syntax *node)
{
    const blz_syntax *mistake = p->mistake;

    if (!mistake)
        return node;
    p->mistake = NULL;
    skip_statement(p);
    return mistake;
}

static const blz_syntax *parse_clause(blz_parser *p)
{
    return blz_parser_recover(p, blz_parse_expression(p));
}

static void close_block(blz_parser *p, const blz_syntax *opening, const char *keyword)
{
    if (!blz_parser_takes(p, keyword))
        blz_refuse_at(p->workspace, opening->spot, "'%s' has no '%s'", opening->text, keyword);
}

static void parse_if(blz_parser *p, blz_syntax *node)
{
    do {
        blz_syntax_add(p, node, parse_clause(p));
        blz_syntax_add(p, node, blz_parse_block(p));
    } while (blz_parser_takes(p, "elseif"));
    if (blz_parser_takes(p, "else"))
        blz_syntax_add(p, node, blz_parse_block(p));
    close_block(p, node, "end");
}

static void parse_switch(blz_parser *p, blz_syntax *node)
{
    blz_syntax_add(p, node, parse_clause(p));
    blz_parser_skip_separators(p);
    while (blz_parser_takes(p, "case")) {
        blz_syntax_add(p, node, parse_clause(p));
        blz_syntax_add(p, node, blz_parse_block(p));
    }
    if (blz_parser_takes(p, "otherwise"))
        blz_syntax_add(p, node, blz_parse_block(p));
    close_block(p, node, "end");
}

static void parse_for(blz_parser *p, blz_syntax *node)
{
    const bool enclosed = blz_parser_takes(p, "(");

    blz_syntax_add(p, node, blz_parse_name(p));
    blz_parser_expect(p, "=");
    const blz_syntax *values = blz_parse_expression(p);
    if (enclosed && blz_parser_takes(p, ",")) /* parfor's number of workers */
        blz_parse_expression(p);
    if (enclosed)
        blz_parser_expect(p, ")");
    blz_syntax_add(p, node, blz_parser_recover(p, values));
    blz_syntax_add(p, node, blz_parse_block(p));
    close_block(p, node, "end");
}

static void parse_while(blz_parser *p, blz_syntax *node)
{
    blz_syntax_add(p, node, parse_clause(p));
    blz_syntax_add(p, node, blz_parse_block(p));
    close_block(p, node, "end");
}

static void parse_until(blz_parser *p, blz_syntax *node)
{
    const blz_syntax *block = blz_parse_block(p);

    close_block(p, node, "until");
    blz_syntax_add(p, node, parse_clause(p));
    blz_syntax_add(p, node, block);
}

static void parse_nothing(blz_parser *p, blz_syntax *node)
{
    (void)p;
    (void)node;
}

static void skip_declaration(blz_parser *p, blz_syntax *node)
{
    skip_statement(p);
    node->text = blz_take_text(p->workspace, "'%s'", node->text);
}

static void skip_blocks(blz_parser *p, blz_syntax *node)
{
    do
        blz_parse_block(p);
    while (blz_parser_takes(p, "catch") || blz_parser_takes(p, "unwind_protect_cleanup"));
    close_block(p, node, "end");
    node->text = blz_take_text(p->workspace, "'%s'", node->text);
}

/* NULL if the keyword starts no statement. */
static const blz_syntax *parse_keyword_statement(blz_parser *p)
{
    static const struct {
        const char *keyword;
        blz_syntax_kind kind;
        void (*parse)(blz_parser *p, blz_syntax *node);
    } statements[] = {{"if", BLZ_SYNTAX_IF, parse_if},
                      {"switch", BLZ_SYNTAX_SWITCH, parse_switch},
                      {"for", BLZ_SYNTAX_FOR, parse_for},
                      {"parfor", BLZ_SYNTAX_FOR, parse_for},
                      {"while", BLZ_SYNTAX_WHILE, parse_while},
                      {"do", BLZ_SYNTAX_UNTIL, parse_until},
                      {"break", BLZ_SYNTAX_BREAK, parse_nothing},
                      {"continue", BLZ_SYNTAX_CONTINUE, parse_nothing},
                      {"return", BLZ_SYNTAX_RETURN, parse_nothing},
                      {"global", BLZ_SYNTAX_REFUSED, skip_declaration},
                      {"persistent", BLZ_SYNTAX_REFUSED, skip_declaration},
                      {"try", BLZ_SYNTAX_REFUSED, skip_blocks},
                      {"unwind_protect", BLZ_SYNTAX_REFUSED, skip_blocks},
                      {"spmd", BLZ_SYNTAX_REFUSED, skip_blocks}};
    const blz_token *token = p->token;

    for (int i = 0; i < BLZ_COUNT_OF(statements); i++) {
        if (blz_parser_takes(p, statements[i].keyword)) {
            blz_syntax *node = blz_syntax_make(p, statements[i].kind, token->spot, token->text);
            statements[i].parse(p, node);
            return node;
        }
    }
    return NULL;
}

/* The function of += and its like. */
static const char *take_update(blz_parser *p)
{
    static const char *const symbols[] = {
        "+=", "-=", "*=", "/=", "^=", ".*=", "./=", ".^=", "&=", "|="};

    for (int i = 0; i < BLZ_COUNT_OF(symbols); i++) {
        if (blz_parser_takes(p, symbols[i]))
            return blz_binary_function(
                blz_take_copy(p->workspace, symbols[i], strlen(symbols[i]) - 1, 1));
    }
    return NULL;
}

static const char *take_increment(blz_parser *p)
{
    if (blz_parser_takes(p, "++"))
        return "plus";
    return blz_parser_takes(p, "--") ? "minus" : NULL;
}

static blz_syntax *add_targets(blz_parser *p, blz_syntax *node, const blz_syntax *left)
{
    if (left->kind != BLZ_SYNTAX_MATRIX || left->count != 1 || node->text)
        return blz_syntax_add(p, node, left);
    for (int i = 0; i < left->children[0]->count; i++)
        blz_syntax_add(p, node, left->children[0]->children[i]);
    return node;
}

static blz_syntax *parse_assignment(blz_parser *p)
{
    const blz_spot spot = p->token->spot;
    blz_syntax *node = blz_syntax_make(p, BLZ_SYNTAX_ASSIGN, spot, take_increment(p));
    const blz_syntax *left = blz_parse_expression(p);

    if (!node->text)
        node->text = take_increment(p);
    if (node->text) {
        blz_syntax *one = blz_syntax_make(p, BLZ_SYNTAX_NUMBER, node->spot, NULL);
        one->numeral = (blz_numeral){.type = BLZ_DOUBLE, .number.f64 = 1};
        return add_targets(p, blz_syntax_add(p, node, one), left);
    }
    node->text = take_update(p);
    if (!node->text && !blz_parser_takes(p, "="))
        return blz_syntax_add(p, node, left);
    return add_targets(p, blz_syntax_add(p, node, blz_parse_expression(p)), left);
}

static const blz_syntax *parse_statement(blz_parser *p)
{
    if (p->token->kind == BLZ_TOKEN_KEYWORD)
        return parse_keyword_statement(p);

    const blz_syntax *node = parse_assignment(p);
    if (!sees_end_of_statement(p))
        blz_parser_stumble(p);
    return blz_parser_recover(p, node);
}

/* Ends at a keyword that starts no statement, and leaves that to the caller. */
blz_syntax *blz_parse_block(blz_parser *p)
{
    blz_syntax *block = blz_syntax_make(p, BLZ_SYNTAX_BLOCK, p->token->spot, NULL);

    blz_parser_descend(p);
    while (blz_parser_skip_separators(p)) {
        if (p->functions_nest && blz_parser_takes(p, "function")) {
            blz_parse_function(p);
            continue;
        }
        const blz_syntax *statement = parse_statement(p);
        if (!statement)
            break;
        blz_syntax_add(p, block, statement);
    }
    p->nesting--;
    return block;
}
