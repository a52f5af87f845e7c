/* pagefun: a function that has a version for pages runs once, and any other on each page. */
#include "base/numbers.h"
#include "mlang/functions/linalg/steps.h"
#include "mlang/host.h"

#include <string.h>

enum { MOST_PAGE_RESULTS = 8 };

/* The row that does to all pages at once what the named function does to one; NULL if none does. */
static const blz_m_function *find_batched(const char *name, int inputs)
{
    static const char *const pairs[][2] = {{"mtimes", "pagemtimes"},
                                           {"mldivide", "pagemldivide"},
                                           {"mrdivide", "pagemrdivide"},
                                           {"inv", "pageinv"},
                                           {"svd", "pagesvd"},
                                           {"norm", "pagenorm"},
                                           {"transpose", "pagetranspose"},
                                           {"ctranspose", "pagectranspose"},
                                           {"fliplr", "fliplr"},
                                           {"flipud", "flipud"},
                                           {"rot90", "rot90"},
                                           {"ldivide", "ldivide"},
                                           {"complex", "complex"}};
    blz_op op;

    for (int i = 0; i < BLZ_COUNT_OF(pairs); i++) {
        if (strcmp(name, pairs[i][0]) == 0)
            return blz_m_find(pairs[i][1]);
    }
    return blz_op_find(name, &op) && blz_ops[op].arity == inputs ? blz_m_find(name) : NULL;
}

/* The call becomes one of that row, on the arguments after the function. */
static void run_batched(blz_m_call *call, const blz_m_function *row)
{
    const blz_m_call outer = *call;
    const int count = call->count - 1;
    blz_m_value *args = blz_m_allocate(call, (size_t)count, sizeof *args);

    if (count < row->least_arguments || (row->most_arguments >= 0 && count > row->most_arguments) ||
        call->wanted > row->most_results)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the function does not take so many inputs and outputs");
    if (!blz_m_ok(call))
        return;
    memcpy(args, call->args + 1, (size_t)count * sizeof *args);
    args[0] = blz_m_argument(blz_m_array(call, &args[0]));

    call->function = row;
    call->args = args;
    call->count = count;
    if (blz_m_ok(call))
        row->run(call);
    call->function = outer.function;
    call->args = outer.args;
    call->count = outer.count;
}

static void keep_triangles(blz_m_call *call, const char *comparison)
{
    const int64_t diagonal = blz_m_whole_at(call, 2, 0, "the diagonal");

    blz_m_return_array(call,
                       blz_m_triangle(call, blz_m_operand(call, 1), comparison, (double)diagonal));
}

/* The first two dimensions are 1. */
static blz_shape common_pages(blz_m_call *call)
{
    blz_shape pages = {2, {1, 1}};

    for (int i = 1; i < call->count; i++) {
        const blz_m_value *x = &call->args[i];
        for (int d = 2; blz_m_is_numeric(x) && d < x->rank && d < BLZ_MAX_DIMS; d++) {
            const int64_t size = blz_shape_dim(&pages, d);
            if (size != 1 && x->dims[d] != 1 && x->dims[d] != size)
                blz_m_fail(call, BLZ_ERR_SIZE, "the inputs' pages differ along dimension %d",
                           d + 1);
            pages.dims[d] = size == 1 ? x->dims[d] : size;
            pages.rank = (int)blz_max(pages.rank, d + 1);
        }
    }
    return pages;
}

/* x with all its pages along the third dimension; NULL for what is the same for every page. */
static blz_array *stacked(blz_m_call *call, const blz_m_value *x, blz_shape pages)
{
    if (!blz_m_is_numeric(x) || x->rank == 2)
        return NULL;

    const int64_t dims[] = {x->dims[0], x->dims[1], blz_shape_numel(&pages)};
    pages.dims[0] = dims[0];
    pages.dims[1] = dims[1];
    return blz_m_reshape(call, blz_m_expand(call, blz_m_array(call, x), &pages), 3, dims);
}

static blz_array *unstacked(blz_m_call *call, blz_array *const *parts, blz_shape pages)
{
    const int count = (int)blz_shape_numel(&pages);

    pages.dims[0] = blz_m_size_of(parts[0], 0);
    pages.dims[1] = blz_m_size_of(parts[0], 1);
    for (int i = 0; i < count; i++) {
        if (blz_m_shape_of(parts[i]).rank > 2 || blz_m_size_of(parts[i], 0) != pages.dims[0] ||
            blz_m_size_of(parts[i], 1) != pages.dims[1])
            blz_m_fail(call, BLZ_ERR_SIZE, "each page's result must be a matrix of the same size");
    }
    return blz_m_reshape(call, blz_m_join(call, 2, count, parts), pages.rank, pages.dims);
}

static void run_on_each_page(blz_m_call *call)
{
    const int inputs = call->count - 1, outputs = (int)blz_max(1, call->wanted);
    blz_shape pages = common_pages(call);

    if (!call->host || !call->host->call)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "this host takes only functions that work on all pages");
    blz_m_check(call, blz_m_ok(call) ? blz_shape_make(pages.rank, pages.dims, &pages) : BLZ_OK);

    const int64_t count = blz_m_ok(call) ? blz_shape_numel(&pages) : 1;
    if (count == 0 || count > INT32_MAX)
        blz_m_fail(call, BLZ_ERR_SIZE, "this function needs from 1 to 2^31 - 1 pages");

    blz_array **stacks = blz_m_allocate(call, (size_t)inputs, sizeof(blz_array *));
    blz_array **parts = blz_m_allocate(call, (size_t)(outputs * count), sizeof(blz_array *));
    blz_m_value *args = blz_m_allocate(call, (size_t)inputs, sizeof *args);

    for (int i = 0; i < inputs && blz_m_ok(call); i++)
        stacks[i] = stacked(call, &call->args[i + 1], pages);
    for (int64_t page = 0; page < count && blz_m_ok(call); page++) {
        blz_m_value results[MOST_PAGE_RESULTS];

        for (int i = 0; i < inputs; i++)
            args[i] = stacks[i] ? blz_m_argument(blz_m_slice(call, stacks[i], 2, page, 1, 1))
                                : call->args[i + 1];
        if (blz_m_ok(call))
            call->status = call->host->call(call->host->context, 0, inputs, args, outputs, results);
        for (int k = 0; k < outputs && blz_m_ok(call); k++) {
            blz_array *part = blz_retain(blz_m_array(call, &results[k]));
            parts[k * count + page] = blz_m_keep(call, BLZ_OK, &part);
        }
    }
    for (int k = 0; k < outputs && blz_m_ok(call); k++)
        blz_m_return_array(call, unstacked(call, parts + k * count, pages));
}

static void for_each_page(blz_m_call *call)
{
    const char *name =
        call->args[0].kind == BLZ_M_HANDLE && call->args[0].data ? call->args[0].data : "";
    const blz_m_function *batched = name[0] ? find_batched(name, call->count - 1) : NULL;
    const bool is_triangle = strcmp(name, "triu") == 0 || strcmp(name, "tril") == 0;

    if (call->args[0].kind != BLZ_M_HANDLE)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the first input must be a function handle");
    else if (batched)
        run_batched(call, batched);
    else if (is_triangle && call->count <= 3 && call->wanted <= 1)
        keep_triangles(call, strcmp(name, "triu") == 0 ? "le" : "ge");
    else
        run_on_each_page(call);
}

/* clang-format off */
const blz_m_function blz_m_pagefun_functions[] = {
    {"pagefun", for_each_page, BLZ_M_METHOD, 2, -1, MOST_PAGE_RESULTS, 0, 0,
     "[B1, B2, ...] = pagefun (F, A1, A2, ...)\n\n"
     "F of each page; dimensions of size 1 beyond the second expand. Element-wise functions,\n"
     "mtimes, mldivide, mrdivide, inv, svd, norm, transpose, ctranspose, fliplr, flipud, rot90,\n"
     "tril and triu take all pages at once. Any other function is called for each page."},
    {0}};
/* clang-format on */
