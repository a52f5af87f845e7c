/* Functions, and whole sources. */
#include "base/numbers.h"
#include "mlang/compiler/parser.h"

#include <string.h>

static void parse_outputs(blz_parser *p)
{
    blz_syntax *outputs = p->function->outputs;

    if (blz_parser_takes(p, "[")) {
        while (!p->mistake && !blz_parser_takes(p, "]")) {
            blz_syntax_add(p, outputs, blz_parse_name(p));
            blz_parser_takes(p, ",");
        }
        blz_parser_expect(p, "=");
    } else if (p->token->kind == BLZ_TOKEN_NAME && strcmp(p->token[1].text, "=") == 0) {
        blz_syntax_add(p, outputs, blz_parse_name(p));
        blz_parser_expect(p, "=");
    }
}

static void parse_heading(blz_parser *p)
{
    parse_outputs(p);
    p->function->name = "";
    if (p->token->kind == BLZ_TOKEN_NAME)
        p->function->name = p->token++->text;
    else
        blz_parser_stumble(p);
    if (blz_parser_takes(p, "("))
        blz_parse_inputs(p);
}

static void skip_brackets(blz_parser *p, const char *opening)
{
    if (!blz_parser_takes(p, opening))
        return;
    while (p->token->depth > 0 && p->token->kind != BLZ_TOKEN_FINISH)
        p->token++;
    p->token += p->token->kind != BLZ_TOKEN_FINISH;
}

/* name (sizes) class {validators} = default */
static const blz_syntax *parse_declaration(blz_parser *p)
{
    blz_syntax *node = blz_syntax_make(p, BLZ_SYNTAX_DECLARATION, p->token->spot, NULL);

    blz_syntax_add(p, node, blz_parse_name(p));
    if (blz_parser_sees(p, "."))
        blz_parser_stumble(p)->text = "a name-value argument";
    skip_brackets(p, "(");
    if (!p->mistake && p->token->kind == BLZ_TOKEN_NAME)
        node->text = p->token++->text;
    skip_brackets(p, "{");
    if (blz_parser_takes(p, "="))
        blz_syntax_add(p, node, blz_parse_expression(p));
    return blz_parser_recover(p, node);
}

static bool opens_arguments(const blz_token *token)
{
    return token->kind == BLZ_TOKEN_NAME && token->starts_statement &&
           strcmp(token->text, "arguments") == 0 && token[1].kind == BLZ_TOKEN_SYMBOL &&
           strchr("\n,;(", token[1].text[0]);
}

static void parse_arguments_block(blz_parser *p)
{
    const blz_spot spot = p->token++->spot;
    const bool of_outputs = blz_parser_sees(p, "(") && strcmp(p->token[1].text, "Output") == 0;

    skip_brackets(p, "(");
    while (blz_parser_skip_separators(p) && p->token->kind != BLZ_TOKEN_KEYWORD) {
        const blz_syntax *declaration = parse_declaration(p);
        if (!of_outputs)
            blz_syntax_add(p, p->function->declarations, declaration);
    }
    if (!blz_parser_takes(p, "end"))
        blz_refuse_at(p->workspace, spot, "'arguments' has no 'end'");
}

static _Noreturn void refuse_keyword(blz_parser *p)
{
    blz_refuse_at(p->workspace, p->token->spot, "'%s' is not expected here", p->token->text);
}

void blz_parse_function(blz_parser *p)
{
    blz_definition *function = blz_definition_make(p);

    if (!function->parent->name)
        function->parent = NULL;
    *p->last = function;
    p->last = &function->next;

    blz_definition *outer = p->function;
    p->function = function;
    parse_heading(p);
    const blz_syntax *mistake = blz_parser_recover(p, NULL);
    if (mistake)
        blz_syntax_add(p, function->declarations, mistake);
    while (blz_parser_skip_separators(p) && opens_arguments(p->token))
        parse_arguments_block(p);
    function->body = blz_parse_block(p);
    p->function = outer;

    if (!blz_parser_takes(p, "end") && !blz_parser_sees(p, "function") &&
        p->token->kind != BLZ_TOKEN_FINISH)
        refuse_keyword(p);
}

static const blz_definition *parse_file(blz_parser *p)
{
    blz_definition *first = NULL;

    p->last = &first;
    p->function = blz_definition_make(p); /* has the statements of a script */
    for (blz_parse_block(p); blz_parser_takes(p, "function"); blz_parse_block(p))
        blz_parse_function(p);
    p->last = NULL;
    if (p->token->kind != BLZ_TOKEN_FINISH)
        refuse_keyword(p);
    return first;
}

static int blocks_opened(const blz_token *token)
{
    static const char *const openers[] = {"function", "if",  "switch", "for",           "parfor",
                                          "while",    "try", "spmd",   "unwind_protect"};

    if (token->kind != BLZ_TOKEN_KEYWORD)
        return opens_arguments(token);
    for (int i = 0; i < BLZ_COUNT_OF(openers); i++) {
        if (strcmp(token->text, openers[i]) == 0)
            return 1;
    }
    return strcmp(token->text, "end") == 0 ? -1 : 0;
}

/* A function that starts before another has ended is nested only if each has an end. */
const blz_definition *blz_parse_functions(blz_workspace *w, const char *source, const char *text,
                                          size_t size)
{
    const blz_token *tokens = blz_tokenize(w, source, text, size);
    int open = 0;

    for (const blz_token *token = tokens; token->kind != BLZ_TOKEN_FINISH; token++)
        open += blocks_opened(token);
    return parse_file(&(blz_parser){.workspace = w, .token = tokens, .functions_nest = open <= 0});
}

const blz_definition *blz_parse_anonymous(blz_workspace *w, const char *source, const char *text,
                                          size_t size)
{
    blz_parser p = {.workspace = w, .token = blz_tokenize(w, source, text, size)};

    p.function = blz_definition_make(&p);
    const blz_syntax *lambda = blz_parse_expression(&p);
    if (lambda->kind != BLZ_SYNTAX_LAMBDA || blz_parser_skip_separators(&p))
        blz_parser_stumble(&p);
    if (p.mistake)
        blz_refuse_at(w, p.mistake->spot, "%s is not supported", p.mistake->text);
    return lambda->function;
}
