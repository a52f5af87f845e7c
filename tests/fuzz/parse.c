/* A libFuzzer target for the M parser. tests/fuzz/run builds and runs it. */
#include "mlang/compiler/syntax.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    blz_workspace workspace;
    const char *text;
    size_t size;
} input;

static void check_function(const blz_definition *function);

/* What the compiler relies on. */
static void check_tree(const blz_definition *function, const blz_syntax *node)
{
    if (node->spot.line < 1 || node->spot.column < 1)
        abort();
    if (node->kind == BLZ_SYNTAX_NAME && strcmp(function->names[node->symbol], node->text) != 0)
        abort();
    if (node->kind == BLZ_SYNTAX_LAMBDA)
        check_function(node->function);
    for (int i = 0; i < node->count; i++)
        check_tree(function, node->children[i]);
}

static void check_function(const blz_definition *function)
{
    check_tree(function, function->inputs);
    check_tree(function, function->outputs);
    check_tree(function, function->declarations);
    check_tree(function, function->body);
}

static void parse(void *context)
{
    input *in = context;

    if (in->size > 0 && in->text[0] == '@') {
        check_function(blz_parse_anonymous(&in->workspace, "input", in->text, in->size));
        return;
    }
    const blz_definition *first = blz_parse_functions(&in->workspace, "input", in->text, in->size);
    for (const blz_definition *function = first; function; function = function->next)
        check_function(function);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input in = {.text = (const char *)data, .size = size};
    const blz_status status = blz_workspace_run(&in.workspace, parse, &in);

    if (status != BLZ_OK && status != BLZ_ERR_UNSUPPORTED)
        abort();
    blz_workspace_free(&in.workspace);
    return 0;
}
