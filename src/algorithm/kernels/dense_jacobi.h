/* Each page's singular values, by one-sided Jacobi: pairs of columns are rotated until all are
 * orthogonal. A page has no more columns than rows, and its largest element is about 1. U and V are
 * stored by rows, so that the threads of a team, which each take a pair, read neighbours. */

#define EPSILON (sizeof(real) == 4 ? (real)1.1920929e-7F : (real)2.220446e-16F)
/* A column whose squares add up to less is lost in the rounding of the others. */
#define NEGLIGIBLE (EPSILON * EPSILON / 1024)

/* Element (i, j) is at[i * pitch + j], so a loop down a column steps by `pitch` up to `end`. */
typedef struct {
    GLOBAL number *at;
    int pitch, end;
} matrix;

typedef struct {
    matrix u; /* starts as the page, with room for `width` columns */
    GLOBAL real *s;
    matrix v; /* has no rows if the vectors are not wanted */
    int rows, columns;
    int width; /* likewise 0 */
} factors;

FUNCTION matrix page_of(GLOBAL number *all, int64_t rows, int64_t columns, int64_t page)
{
    const matrix x = {rows > 0 ? all + page * rows * columns : all, (int)columns,
                      (int)(rows * columns)};

    return x;
}

FUNCTION factors factors_of(GLOBAL number *u, GLOBAL real *s, GLOBAL number *v,
                            const struct blz_page_work p, int64_t page)
{
    factors f;

    f.u = page_of(u, p.rows, p.width > 0 ? p.width : p.columns, page);
    f.s = s + page * p.columns;
    f.v = page_of(v, p.width > 0 ? p.columns : 0, p.columns, page);
    f.rows = (int)p.rows;
    f.columns = (int)p.columns;
    f.width = (int)p.width;
    return f;
}

FUNCTION void set_to_axis(matrix x, int j, int axis)
{
    for (int i = 0; i < x.end; i += x.pitch)
        x.at[i + j] = number_of((real)(i == axis * x.pitch), 0);
}

FUNCTION void start_factors(factors f, member m)
{
    for (int j = m.lane; j < f.columns; j += m.team)
        set_to_axis(f.v, j, j);
}

FUNCTION number inner_product(matrix x, int j, int k)
{
    number sum = number_of(0, 0);

    for (int i = 0; i < x.end; i += x.pitch)
        sum = add_product(sum, conjugated(x.at[i + j]), x.at[i + k]);
    return sum;
}

FUNCTION void rotate_columns(matrix x, int j, int k, real cosine, number sine)
{
    const number opposite = scaled(conjugated(sine), -1);

    for (int i = 0; i < x.end; i += x.pitch) {
        const number first = x.at[i + j], second = x.at[i + k];
        x.at[i + j] = add_product(scaled(first, cosine), opposite, second);
        x.at[i + k] = add_product(scaled(second, cosine), sine, first);
    }
}

/* False if the two columns are orthogonal already. */
FUNCTION bool rotate_pair(factors f, int j, int k)
{
    real xx = 0, yy = 0;
    number xy = number_of(0, 0);

    for (int i = 0; i < f.u.end; i += f.u.pitch) {
        const number x = f.u.at[i + j], y = f.u.at[i + k];
        xx = add_square(xx, x);
        yy = add_square(yy, y);
        xy = add_product(xy, conjugated(x), y);
    }
    if (xx < NEGLIGIBLE || yy < NEGLIGIBLE)
        return false;

    const real lengths = sqrt(xx * yy);
    const number angle = scaled(xy, 1 / lengths);
    const real overlap = sqrt(add_square(0, angle));
    if (!(overlap > EPSILON * sqrt((real)f.rows)))
        return false;

    const real cotangent = (yy - xx) / (2 * overlap * lengths); /* of twice the rotation */
    const real tangent =
        copysign((real)1, cotangent) / (fabs(cotangent) + hypot((real)1, cotangent));
    const real cosine = 1 / sqrt(1 + tangent * tangent);
    const number sine = scaled(angle, cosine * tangent / overlap);

    rotate_columns(f.u, j, k, cosine, sine);
    rotate_columns(f.v, j, k, cosine, sine);
    return true;
}

/* In a sweep's turns, as in a round-robin tournament, each pair of columns meets once. */
FUNCTION int turns_of(factors f)
{
    return (f.columns - 1) | 1;
}

FUNCTION bool rotate_pairs(factors f, int turn, member m)
{
    const int turns = turns_of(f);
    bool has_rotated = false;

    for (int pair = m.lane; 2 * pair < turns; pair += m.team) {
        const int j = (turn + pair) % turns;
        const int k = pair == 0 ? turns : (turn + turns - pair) % turns;
        if (k < f.columns && rotate_pair(f, j, k))
            has_rotated = true;
    }
    return has_rotated;
}

FUNCTION void swap_columns(matrix x, int j, int k)
{
    for (int i = 0; i < x.end; i += x.pitch)
        swap(&x.at[i + j], &x.at[i + k]);
}

FUNCTION void put_largest_at(factors f, int j)
{
    int best = j;

    for (int k = j + 1; k < f.columns; k++)
        best = f.s[k] > f.s[best] ? k : best;

    const real largest = f.s[best];
    f.s[best] = f.s[j];
    f.s[j] = largest;
    if (best != j && f.width > 0) {
        swap_columns(f.u, j, best);
        swap_columns(f.v, j, best);
    }
}

/* Makes column j the axis that the columns before it cover least, without its part along them. */
FUNCTION void invent_column(factors f, int j)
{
    const matrix u = f.u;
    real least = 2;
    int axis = 0;

    for (int row = 0; row < f.rows; row++) {
        real covered = 0;
        for (int k = 0; k < j; k++)
            covered = add_square(covered, u.at[row * u.pitch + k]);
        axis = covered < least ? row : axis;
        least = fmin(least, covered);
    }
    set_to_axis(u, j, axis);
    for (int turn = 0; turn < 2 * j; turn++) { /* twice, as once leaves too much behind */
        const int k = turn % j;
        const number part = scaled(inner_product(u, k, j), -1);
        for (int i = 0; i < u.end; i += u.pitch)
            u.at[i + j] = add_product(u.at[i + j], part, u.at[i + k]);
    }
}

FUNCTION void finish_factors(factors f)
{
    for (int j = 0; j < f.columns; j++)
        f.s[j] = real_part(inner_product(f.u, j, j));
    for (int j = 0; j < f.columns; j++)
        put_largest_at(f, j);
    for (int j = 0; j < f.width; j++) {
        if (j >= f.columns || f.s[j] < NEGLIGIBLE)
            invent_column(f, j);

        const number length = number_of(sqrt(real_part(inner_product(f.u, j, j))), 0);
        for (int i = 0; i < f.u.end; i += f.u.pitch)
            f.u.at[i + j] = over(f.u.at[i + j], length);
    }
    for (int j = 0; j < f.columns; j++)
        f.s[j] = sqrt(f.s[j]);
}

#ifdef THREADS
/* A block sweeps until all its pages are done. One that is done early is not changed again. */
KERNEL(THREADS)
void blazer(GLOBAL number *u, GLOBAL real *s, GLOBAL number *v, const struct blz_page_work p)
{
    SHARED int sweeps; /* that are needed, as far as is known */
    const int team = (int)p.team;
    const member m = {(int)THREAD % team, team};
    const int64_t page = (int64_t)BLOCK * (THREADS / team) + (int)THREAD / team;
    const bool has_page = page < p.pages;
    const factors f = factors_of(u, s, v, p, has_page ? page : 0);
    const int turns = turns_of(f);

    if (has_page)
        start_factors(f, m);
    if (THREAD == 0)
        sweeps = 1;
    GLOBAL_BARRIER();
    for (int step = 0, steps = turns; step < steps; step++) {
        if (has_page && rotate_pairs(f, step % turns, m))
            sweeps = min(step / turns + 2, (int)BLZ_MOST_SWEEPS);
        GLOBAL_BARRIER();
        steps = sweeps * turns;
        GLOBAL_BARRIER();
    }
    if (has_page && m.lane == 0)
        finish_factors(f);
}
#endif
