/* What a function's heading says, without compiling its body. */
#include "mlang/compiler/compile.h"
#include "mlang/compiler/compiler.h"

#include <string.h>

typedef struct {
    blz_inquiry inquiry;
    int output_count;
} reading;

static void read_heading(void *context)
{
    reading *r = context;
    blz_compiler *c = blz_take_zeros(r->inquiry.workspace, 1, sizeof *c);

    c->workspace = r->inquiry.workspace;
    c->inquiry = &r->inquiry;

    const int question = blz_inquire(&r->inquiry, BLZ_ASK_FIRST_ARGUMENT, 0, "");
    const blz_definition *function = blz_mc_function_of_answer(c, question)->function;
    for (int i = 0; function && function->name && i < function->outputs->count; i++)
        r->output_count += strcmp(function->outputs->children[i]->text, "varargout") != 0;
}

int blz_count_declared_outputs(const blz_m_call *call)
{
    blz_workspace workspace = {0};
    reading r = {.inquiry = {.workspace = &workspace, .host = call->host}};

    (void)blz_workspace_run(&workspace, read_heading, &r); /* a refusal leaves the count 0 */
    blz_workspace_free(&workspace);
    return r.output_count;
}
