/* Eigenvalues and right eigenvectors. */
#include "ops/linalg/decompositions.h"
#include "ops/linalg/elimination.h"

#include <math.h>

typedef struct {
    blz_array *values, *vectors;
} eigensystem;

static void run_solver(blz_scope *s, const blz_procedure *procedure, bool with_vectors,
                       blz_array *const *outputs)
{
    const int order = (int)blz_rows(outputs[0]);
    int info = 0;
    const blz_solver_detail detail = {order, order, with_vectors ? order : 0, .pages = 1,
                                      .info = &info};

    if (blz_invoke_now(s, &(blz_invocation){procedure, .detail = &detail}, outputs) && info != 0)
        blz_scope_fail(s, BLZ_ERR_DOMAIN, "eig: failed to converge");
}

/* These two destroy a stored matrix. */
static eigensystem solve_hermitian(blz_scope *s, blz_array *a, bool with_vectors)
{
    const blz_shape column = {2, {blz_rows(a), 1}};
    blz_array *values = blz_make_blank(s, blz_real_type(blz_type_of(a)), &column);

    run_solver(s, &blz_hermitian_eigen_procedure, with_vectors, (blz_array *[]){a, values, NULL});
    return (eigensystem){values, a};
}

/* Of two conjugate vectors, the one whose value has a positive imaginary part comes first. */
static blz_array *make_unpacked(blz_scope *s, blz_array *packed, blz_array *imaginary_values)
{
    const blz_shape row = {2, {1, blz_rows(packed)}};
    blz_array *signs =
        blz_make_op(s, BLZ_OP_SIGN, blz_make_reshape(s, imaginary_values, &row), NULL);
    blz_array *own = blz_make_iota(s, BLZ_INT32, &row);
    blz_array *partner = blz_make_op(s, BLZ_OP_ADD, own, blz_make_cast(s, signs, BLZ_INT32));
    blz_array *real = blz_make_taken(s, packed, 1, blz_make_op(s, BLZ_OP_MIN, own, partner));
    blz_array *imaginary = blz_make_taken(s, packed, 1, blz_make_op(s, BLZ_OP_MAX, own, partner));

    imaginary = blz_make_or_else(s, signs, blz_make_op(s, BLZ_OP_MULTIPLY, imaginary, signs), 0);
    return blz_make_op(s, BLZ_OP_COMPLEX, real, imaginary);
}

static eigensystem solve_general(blz_scope *s, blz_array *a, bool with_vectors)
{
    const blz_type type = blz_type_of(a);
    const int64_t order = blz_rows(a);
    eigensystem e = {
        .values = blz_make_blank(s, type, &(blz_shape){2, {order, blz_is_complex(type) ? 1 : 2}})};

    if (with_vectors)
        e.vectors = blz_make_blank(s, type, &(blz_shape){2, {order, order}});
    run_solver(s, &blz_eigen_procedure, with_vectors,
               (blz_array *[]){a, e.values, e.vectors, NULL});
    if (blz_is_complex(type))
        return e;

    blz_array *imaginary = blz_make_block(s, e.values, 0, order, 1, 1);
    e.values = blz_make_block(s, e.values, 0, order, 0, 1);
    if (blz_read_number(s, blz_make_page_total(s, BLZ_ANY, imaginary)) == 0)
        return e;
    return (eigensystem){blz_make_op(s, BLZ_OP_COMPLEX, e.values, imaginary),
                         with_vectors ? make_unpacked(s, e.vectors, imaginary) : NULL};
}

static void refuse_infinite(blz_scope *s)
{
    if (s->status == BLZ_OK)
        blz_scope_fail(s, BLZ_ERR_DOMAIN, "eig: the matrix contains Inf or NaN values");
}

static eigensystem solve(blz_scope *s, blz_array *a, bool is_hermitian, bool with_vectors)
{
    const double scale = blz_read_scale(s, a);
    const int mark = s->count;

    if (isnan(scale))
        refuse_infinite(s);
    if (!is_hermitian && s->status == BLZ_OK)
        s->status = blz_solver_prepare_eigen(s->device);
    a = blz_make_workspace(s, mark, blz_make_rescaled(s, BLZ_OP_DIVIDE, a, scale));

    eigensystem e =
        is_hermitian ? solve_hermitian(s, a, with_vectors) : solve_general(s, a, with_vectors);
    e.values = blz_make_rescaled(s, BLZ_OP_MULTIPLY, e.values, scale);
    return e;
}

static blz_status close_with(blz_problem *p, eigensystem e)
{
    p->results[0] = e.values;
    p->results[1] = e.vectors;
    return blz_problem_close(p);
}

static blz_status close_empty(blz_problem *p)
{
    const blz_type type = blz_real_type(p->a->type);

    return close_with(
        p, (eigensystem){blz_make_filled(&p->scope, type, &(blz_shape){2, {0, 1}}, 0), p->a});
}

blz_status blz_eigen(blz_array *a, blz_array **values, blz_array **vectors)
{
    blz_problem p = {.function = "eig", .a = a, .places = {values, vectors}};
    blz_scope *s = &p.scope;

    if (!blz_problem_open(&p, 1, 1, BLZ_SQUARE_MATRIX) || !blz_problem_need_solver(&p))
        return blz_problem_close(&p);
    if (p.a->numel == 0)
        return close_empty(&p);
    return close_with(&p, solve(s, p.a, blz_survey_matrix(s, p.a).is_hermitian, vectors));
}

/* With B = L L', the problem is the ordinary one for L \ A / L'. */
static eigensystem solve_pair(blz_scope *s, blz_array *a, blz_array *b, bool with_vectors)
{
    const blz_survey first = blz_survey_matrix(s, a), second = blz_survey_matrix(s, b);
    blz_triangles root = {0};
    int64_t definite = 0;

    if (!first.is_finite || !second.is_finite)
        refuse_infinite(s);
    if (first.is_hermitian && second.is_hermitian)
        root = blz_make_cholesky(s, b, &definite);
    if (s->status == BLZ_OK && definite < blz_rows(b))
        blz_scope_fail(s, BLZ_ERR_UNSUPPORTED,
                       "eig has no device version for two matrices, unless both are Hermitian and "
                       "the second is positive definite");
    if (s->status != BLZ_OK)
        return (eigensystem){0};

    root.form = BLZ_LOWER_FORM;
    blz_array *half = blz_make_adjoint(s, blz_make_substituted(s, &root, a));
    const eigensystem e = solve(s, blz_make_substituted(s, &root, half), true, with_vectors);
    if (with_vectors)
        blz_substitute(s, &root, true, e.vectors);
    return e;
}

blz_status blz_generalized_eigen(blz_array *a, blz_array *b, blz_array **values,
                                 blz_array **vectors)
{
    blz_problem p = {.function = "eig", .a = a, .b = b, .places = {values, vectors}};

    if (blz_problem_open(&p, 2, 1, BLZ_SQUARE_MATRIX) &&
        (blz_rows(b) != blz_rows(a) || blz_columns(b) != blz_rows(a)))
        blz_fail_nonconformant(&p.scope, p.function, a, b);
    if (!blz_problem_need_solver(&p))
        return blz_problem_close(&p);
    if (p.a->numel == 0)
        return close_empty(&p);
    return close_with(&p, solve_pair(&p.scope, p.a, p.b, vectors));
}
