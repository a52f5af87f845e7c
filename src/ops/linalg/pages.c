/* A system of equations in each page. */
#include "library/dense/pages.h"

#include "library/dense/solver.h"
#include "ops/linalg/decompositions.h"

#include <math.h>

typedef struct {
    blz_array *solutions, *pivots;
} solved_pages;

static struct blz_page_work work_of(const blz_shape *solutions)
{
    const int64_t order = solutions->dims[0], width = solutions->dims[1];

    return (struct blz_page_work){.rows = order,
                                  .columns = order,
                                  .pages = blz_shape_numel(solutions) / (order * width),
                                  .width = width};
}

/* Calls blz_problem_need_solver unless the systems suit Blazer's own kernel. */
static bool prepare(blz_problem *p, const blz_shape *solutions)
{
    const struct blz_page_work work = work_of(solutions);

    return blz_elimination_suits(p->scope.device, &work) || blz_problem_need_solver(p);
}

static blz_array *make_operand(blz_scope *s, blz_array *x, const blz_shape *pages, bool by_rows)
{
    const int mark = s->count;

    x = blz_make_paired(s, x, pages);
    return blz_make_workspace(s, mark, by_rows ? blz_make_transposed(s, x) : x);
}

static solved_pages solve_square(blz_scope *s, blz_array *a, blz_array *b, const blz_shape *shape)
{
    const struct blz_page_work work = work_of(shape);
    const blz_solver_detail detail = {(int)work.rows, (int)work.rows, (int)work.width,
                                      .pages = work.pages};
    const bool is_own = blz_elimination_suits(s->device, &work);
    const blz_invocation own = {&blz_elimination_procedure, .detail = &work};
    const blz_invocation library = {&blz_page_solver_procedure, .detail = &detail};
    blz_array *factors = make_operand(s, a, shape, is_own);
    blz_array *x = make_operand(s, b, shape, is_own);

    blz_invoke_now(s, is_own ? &own : &library, (blz_array *[]){factors, x, NULL});
    if (is_own)
        return (solved_pages){blz_make_transposed(s, x), blz_make_diagonal(s, factors)};

    blz_array *is_number = blz_make_is_number(s, a); /* the library may lose a NaN */
    return (solved_pages){blz_make_or_else(s, is_number, x, NAN),
                          blz_make_or_else(s, is_number, blz_make_diagonal(s, factors), NAN)};
}

/* One large matrix is factorised once, with all the pages' columns as its right-hand side. */
static blz_array *make_square_solutions(blz_problem *p, const blz_shape *shape)
{
    enum { MOST_REPEATED_ORDER = 8 };
    blz_scope *s = &p->scope;
    const int64_t order = p->a->dims[0], columns = p->b->numel / order;
    const bool joins = blz_pages(p->a) == 1 && order > MOST_REPEATED_ORDER && columns <= INT32_MAX;
    const blz_shape system = joins ? (blz_shape){2, {order, columns}} : *shape;

    if (!prepare(p, &system))
        return NULL;

    blz_array *b = joins ? blz_make_reshape(s, p->b, &system) : p->b;
    return blz_make_reshape(s, solve_square(s, p->a, b, &system).solutions, shape);
}

blz_status blz_page_solve(blz_array *a, blz_array *b, blz_array **x)
{
    blz_problem p = {.function = "pagemldivide", .a = a, .b = b, .places = {x}};
    blz_scope *s = &p.scope;
    blz_shape shape;

    if (!blz_problem_open(&p, 2, 1, BLZ_ANY_PAGES) ||
        !blz_pair_pages(s, p.function, a, b, blz_columns(a), blz_columns(b), &shape))
        return blz_problem_close(&p);

    if (blz_rows(a) != blz_rows(b))
        blz_fail_nonconformant(s, p.function, a, b);
    else if (a->numel == 0 || b->numel == 0)
        p.results[0] = blz_make_filled(s, p.a->type, &shape, 0);
    else if (blz_rows(a) == blz_columns(a))
        p.results[0] = make_square_solutions(&p, &shape);
    else if (blz_problem_need_svd(&p, BLZ_THIN_VECTORS))
        p.results[0] = blz_make_least_norm(s, p.a, p.b);
    return blz_problem_close(&p);
}

blz_status blz_page_inverse(blz_array *a, blz_array **out)
{
    blz_problem p = {.function = "pageinv", .a = a, .places = {out}};
    blz_scope *s = &p.scope;

    if (!blz_problem_open(&p, 1, 1, BLZ_SQUARE_PAGES))
        return blz_problem_close(&p);

    const int64_t order = blz_rows(a);
    const blz_shape shape = blz_page_shape(a, order, order);
    if (a->numel == 0) {
        p.results[0] = p.a;
    } else if (prepare(&p, &shape)) {
        blz_array *identity = blz_make_identity(s, p.a->type, &(blz_shape){2, {order, order}});
        const solved_pages solved = solve_square(s, p.a, identity, &shape);
        blz_array *is_pivot = blz_make_with(s, BLZ_OP_UNEQUAL, solved.pivots, 0);
        p.results[0] = blz_make_or_else(s, blz_make_page_total(s, BLZ_ALL, is_pivot),
                                        solved.solutions, INFINITY);
    }
    return blz_problem_close(&p);
}
