/* Expressions, by recursive descent from the loosest operator to the tightest. */
#include "base/numbers.h"
#include "mlang/compiler/parser.h"

#include <string.h>

enum { MOST_NAMES = 4096 }; /* in one function */

typedef enum { OR_ELSE, AND_THEN, OR, AND, COMPARISON, RANGE, SUM, PRODUCT, PREFIX, POWER } level;

typedef struct {
    const char *symbol, *function;
    level level;
} binary_operator;

static const binary_operator operators[] = {
    {"||", "or", OR_ELSE},    {"&&", "and", AND_THEN},    {"|", "or", OR},
    {"&", "and", AND},        {"<", "lt", COMPARISON},    {"<=", "le", COMPARISON},
    {">", "gt", COMPARISON},  {">=", "ge", COMPARISON},   {"==", "eq", COMPARISON},
    {"~=", "ne", COMPARISON}, {"+", "plus", SUM},         {"-", "minus", SUM},
    {"*", "mtimes", PRODUCT}, {"/", "mrdivide", PRODUCT}, {"\\", "mldivide", PRODUCT},
    {".*", "times", PRODUCT}, {"./", "rdivide", PRODUCT}, {".\\", "ldivide", PRODUCT},
    {"^", "mpower", POWER},   {".^", "power", POWER}};

static blz_syntax *parse_level(blz_parser *p, level wanted);

const char *blz_binary_function(const char *symbol)
{
    for (int i = 0; i < BLZ_COUNT_OF(operators); i++) {
        if (strcmp(operators[i].symbol, symbol) == 0)
            return operators[i].function;
    }
    return NULL;
}

static const binary_operator *take_operator(blz_parser *p, level wanted)
{
    for (int i = 0; i < BLZ_COUNT_OF(operators); i++) {
        if (operators[i].level == wanted && blz_parser_takes(p, operators[i].symbol))
            return &operators[i];
    }
    return NULL;
}

static blz_syntax *take_as(blz_parser *p, blz_syntax_kind kind)
{
    const blz_token *token = p->token++;
    blz_syntax *node = blz_syntax_make(p, kind, token->spot, token->text);

    node->numeral = token->numeral;
    return node;
}

blz_syntax *blz_parse_name(blz_parser *p)
{
    blz_definition *function = p->function;

    if (p->mistake || p->token->kind != BLZ_TOKEN_NAME)
        return blz_parser_stumble(p);
    blz_syntax *name = take_as(p, BLZ_SYNTAX_NAME);
    name->symbol = blz_find_symbol(function, name->text);
    if (name->symbol >= 0)
        return name;
    if (function->name_count == MOST_NAMES)
        blz_refuse_at(p->workspace, name->spot, "a function has more than %d names", MOST_NAMES);
    function->names =
        blz_take_more(p->workspace, function->names, function->name_count, sizeof(char *));
    name->symbol = function->name_count++;
    function->names[name->symbol] = name->text;
    return name;
}

void blz_parse_inputs(blz_parser *p)
{
    if (blz_parser_takes(p, ")"))
        return;
    do {
        const blz_syntax *input =
            blz_parser_sees(p, "~") ? take_as(p, BLZ_SYNTAX_IGNORED) : blz_parse_name(p);
        blz_syntax_add(p, p->function->inputs, input);
        if (input->kind == BLZ_SYNTAX_NAME && blz_parser_takes(p, "=")) {
            blz_syntax *declaration = blz_syntax_make(p, BLZ_SYNTAX_DECLARATION, input->spot, NULL);
            blz_syntax_add(p, declaration, input);
            blz_syntax_add(p, declaration, blz_parse_expression(p));
            blz_syntax_add(p, p->function->declarations, declaration);
        }
    } while (blz_parser_takes(p, ","));
    blz_parser_expect(p, ")");
}

static blz_syntax *parse_handle(blz_parser *p, blz_spot spot)
{
    if (p->token->kind == BLZ_TOKEN_NAME)
        return take_as(p, BLZ_SYNTAX_HANDLE);

    blz_syntax *lambda = blz_syntax_make(p, BLZ_SYNTAX_LAMBDA, spot, NULL);
    lambda->function = p->function = blz_definition_make(p);
    blz_parser_expect(p, "(");
    blz_parse_inputs(p);
    lambda->function->body = blz_parse_expression(p);
    p->function = lambda->function->parent;
    return lambda;
}

/* Whether the token is all of an argument, or of an element. */
static bool stands_alone(const blz_parser *p, const char *symbol)
{
    return blz_parser_sees(p, symbol) && p->token[1].kind == BLZ_TOKEN_SYMBOL &&
           strchr(",)]}", p->token[1].text[0]);
}

static blz_syntax *parse_item(blz_parser *p)
{
    if (stands_alone(p, ":"))
        return take_as(p, BLZ_SYNTAX_COLON);
    return stands_alone(p, "~") ? take_as(p, BLZ_SYNTAX_IGNORED) : blz_parse_expression(p);
}

static blz_syntax *parse_rows(blz_parser *p, blz_syntax_kind kind, const char *close)
{
    blz_syntax *matrix = take_as(p, kind);

    do {
        blz_syntax *row = blz_syntax_make(p, BLZ_SYNTAX_ROW, p->token->spot, NULL);
        while (!blz_parser_sees(p, ";") && !blz_parser_sees(p, close)) {
            blz_syntax_add(p, row, parse_item(p));
            if (!blz_parser_takes(p, ","))
                break;
        }
        if (row->count > 0)
            blz_syntax_add(p, matrix, row);
    } while (blz_parser_takes(p, ";"));
    blz_parser_expect(p, close);
    return matrix;
}

static blz_syntax *parse_primary(blz_parser *p)
{
    const blz_token *token = p->token;

    if (p->mistake)
        return p->mistake;
    if (token->kind == BLZ_TOKEN_NUMBER)
        return take_as(p, BLZ_SYNTAX_NUMBER);
    if (token->kind == BLZ_TOKEN_TEXT)
        return take_as(p, BLZ_SYNTAX_TEXT);
    if (token->kind == BLZ_TOKEN_NAME && strcmp(token->text, "end") == 0)
        return take_as(p, BLZ_SYNTAX_END);
    if (blz_parser_sees(p, "["))
        return parse_rows(p, BLZ_SYNTAX_MATRIX, "]");
    if (blz_parser_sees(p, "{"))
        return parse_rows(p, BLZ_SYNTAX_CELL, "}");
    if (blz_parser_takes(p, "@"))
        return parse_handle(p, token->spot);
    if (!blz_parser_takes(p, "("))
        return blz_parse_name(p);

    blz_syntax *inner = blz_parse_expression(p);
    blz_parser_expect(p, ")");
    return inner;
}

static blz_syntax *parse_arguments(blz_parser *p, const blz_syntax *base, const char *close)
{
    blz_syntax *index = blz_syntax_make(p, BLZ_SYNTAX_INDEX, base->spot, NULL);

    blz_syntax_add(p, index, base);
    if (blz_parser_takes(p, close))
        return index;
    do
        blz_syntax_add(p, index, parse_item(p));
    while (blz_parser_takes(p, ","));
    blz_parser_expect(p, close);
    return index;
}

static blz_syntax *parse_indexed(blz_parser *p)
{
    blz_syntax *node = parse_primary(p);

    for (;;) {
        const blz_spot spot = p->token->spot;

        if (blz_parser_takes(p, "(")) {
            node = parse_arguments(p, node, ")");
        } else if (blz_parser_takes(p, "{")) {
            parse_arguments(p, node, "}");
            node = blz_syntax_make(p, BLZ_SYNTAX_REFUSED, spot, "indexing with braces");
        } else if (!blz_parser_takes(p, ".")) {
            return node;
        } else if (p->token->kind == BLZ_TOKEN_NAME) {
            node = blz_syntax_add(p, take_as(p, BLZ_SYNTAX_FIELD), node);
        } else {
            blz_parser_expect(p, "(");
            parse_arguments(p, node, ")");
            node = blz_syntax_make(p, BLZ_SYNTAX_REFUSED, spot, "a computed field name");
        }
    }
}

static blz_syntax *operation(blz_parser *p, blz_spot spot, const char *function,
                             const blz_syntax *first)
{
    return blz_syntax_add(p, blz_syntax_make(p, BLZ_SYNTAX_OPERATOR, spot, function), first);
}

/* Signs bind less tightly than a power on their right: -2^2 is -4, but 2^-1^2 is (2^-1)^2. */
static blz_syntax *parse_prefixed(blz_parser *p, bool is_exponent)
{
    static const char *const prefixes[][2] = {{"-", "uminus"}, {"+", "uplus"}, {"~", "not"}};
    const blz_spot spot = p->token->spot;

    for (int i = 0; i < BLZ_COUNT_OF(prefixes); i++) {
        if (blz_parser_takes(p, prefixes[i][0])) {
            blz_parser_descend(p);
            const blz_syntax *operand = parse_prefixed(p, is_exponent);
            p->nesting--;
            return operation(p, spot, prefixes[i][1], operand);
        }
    }
    return is_exponent ? parse_indexed(p) : parse_level(p, POWER);
}

static blz_syntax *parse_power(blz_parser *p)
{
    blz_syntax *node = parse_indexed(p);

    for (;;) {
        const blz_spot spot = p->token->spot;
        const binary_operator *power = take_operator(p, POWER);

        if (power)
            node = blz_syntax_add(p, operation(p, spot, power->function, node),
                                  parse_prefixed(p, true));
        else if (blz_parser_takes(p, "'"))
            node = operation(p, spot, "ctranspose", node);
        else if (blz_parser_takes(p, ".'"))
            node = operation(p, spot, "transpose", node);
        else
            return node;
    }
}

static blz_syntax *parse_range(blz_parser *p)
{
    blz_syntax *node = parse_level(p, SUM);

    while (blz_parser_sees(p, ":")) {
        node = blz_syntax_add(p, take_as(p, BLZ_SYNTAX_RANGE), node);
        blz_syntax_add(p, node, parse_level(p, SUM));
        if (blz_parser_takes(p, ":"))
            blz_syntax_add(p, node, parse_level(p, SUM));
    }
    return node;
}

static blz_syntax *parse_level(blz_parser *p, level wanted)
{
    if (wanted == RANGE)
        return parse_range(p);
    if (wanted == PREFIX)
        return parse_prefixed(p, false);
    if (wanted == POWER)
        return parse_power(p);

    blz_syntax *node = parse_level(p, wanted + 1);
    for (;;) {
        const blz_spot spot = p->token->spot;
        const binary_operator *found = take_operator(p, wanted);
        if (!found)
            return node;

        node = operation(p, spot, found->function, node);
        blz_syntax_add(p, node, parse_level(p, wanted + 1));
        if (wanted == OR_ELSE || wanted == AND_THEN)
            node->kind = wanted == OR_ELSE ? BLZ_SYNTAX_OR_ELSE : BLZ_SYNTAX_AND_THEN;
    }
}

blz_syntax *blz_parse_expression(blz_parser *p)
{
    blz_parser_descend(p);
    blz_syntax *node = parse_level(p, OR_ELSE);
    p->nesting--;
    return node;
}
