/* Each page's singular values, by one-sided Jacobi: pairs of columns are rotated until all are
 * orthogonal. A page has no more columns than rows, and its largest element is about 1. */

#define EPSILON (sizeof(real) == 4 ? (real)1.1920929e-7F : (real)2.220446e-16F)
/* A column whose squares add up to less is lost in the rounding of the others. */
#define NEGLIGIBLE (EPSILON * EPSILON / 1024)

typedef struct {
    GLOBAL number *u; /* starts as the page, with room for `width` columns */
    GLOBAL real *s;
    GLOBAL number *v;
    int rows, columns;
    int width; /* 0 if the vectors are not wanted, and `v` is then unused */
} factors;

FUNCTION factors factors_of(GLOBAL number *u, GLOBAL real *s, GLOBAL number *v,
                            const struct blz_page_work p, int64_t page)
{
    const factors f = {u + page * p.rows * (p.width > 0 ? p.width : p.columns),
                       s + page * p.columns,
                       p.width > 0 ? v + page * p.columns * p.columns : v,
                       (int)p.rows,
                       (int)p.columns,
                       (int)p.width};

    return f;
}

FUNCTION void start_factors(factors f, member m)
{
    for (int j = m.lane; j < f.columns && f.width > 0; j += m.team) {
        for (int i = 0; i < f.columns; i++)
            f.v[j * f.columns + i] = number_of((real)(i == j), 0);
    }
}

FUNCTION real squares_of(GLOBAL const number *x, int length)
{
    real sum = 0;

    for (int i = 0; i < length; i++)
        sum = add_square(sum, x[i]);
    return sum;
}

FUNCTION number inner_product(GLOBAL const number *x, GLOBAL const number *y, int length)
{
    number sum = number_of(0, 0);

    for (int i = 0; i < length; i++)
        sum = add_product(sum, conjugated(x[i]), y[i]);
    return sum;
}

FUNCTION void rotate_columns(GLOBAL number *x, GLOBAL number *y, int length, real cosine,
                             number sine)
{
    const number opposite = scaled(conjugated(sine), -1);

    for (int i = 0; i < length; i++) {
        const number first = x[i], second = y[i];
        x[i] = add_product(scaled(first, cosine), opposite, second);
        y[i] = add_product(scaled(second, cosine), sine, first);
    }
}

/* False if the two columns are orthogonal already. */
FUNCTION bool rotate_pair(factors f, int j, int k)
{
    GLOBAL number *x = &f.u[j * f.rows];
    GLOBAL number *y = &f.u[k * f.rows];
    real xx = 0, yy = 0;
    number xy = number_of(0, 0);

    for (int i = 0; i < f.rows; i++) {
        xx = add_square(xx, x[i]);
        yy = add_square(yy, y[i]);
        xy = add_product(xy, conjugated(x[i]), y[i]);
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

    rotate_columns(x, y, f.rows, cosine, sine);
    if (f.width > 0)
        rotate_columns(&f.v[j * f.columns], &f.v[k * f.columns], f.columns, cosine, sine);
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

FUNCTION void put_largest_at(factors f, int j)
{
    int best = j;

    for (int k = j + 1; k < f.columns; k++)
        best = f.s[k] > f.s[best] ? k : best;

    const real largest = f.s[best];
    f.s[best] = f.s[j];
    f.s[j] = largest;
    if (best == j || f.width == 0)
        return;
    for (int i = 0; i < f.rows; i++)
        swap(&f.u[j * f.rows + i], &f.u[best * f.rows + i]);
    for (int i = 0; i < f.columns; i++)
        swap(&f.v[j * f.columns + i], &f.v[best * f.columns + i]);
}

/* Makes column j the axis that the columns before it cover least, without its part along them. */
FUNCTION void invent_column(factors f, int j)
{
    GLOBAL number *x = &f.u[j * f.rows];
    real least = 2;
    int axis = 0;

    for (int i = 0; i < f.rows; i++) {
        real covered = 0;
        for (int k = 0; k < j; k++)
            covered = add_square(covered, f.u[k * f.rows + i]);
        axis = covered < least ? i : axis;
        least = fmin(least, covered);
    }
    for (int i = 0; i < f.rows; i++)
        x[i] = number_of((real)(i == axis), 0);
    for (int k = 0; k < 2 * j; k++) { /* twice, as once leaves too much behind */
        GLOBAL const number *other = &f.u[k % j * f.rows];
        const number part = scaled(inner_product(other, x, f.rows), -1);
        for (int i = 0; i < f.rows; i++)
            x[i] = add_product(x[i], part, other[i]);
    }
}

FUNCTION void finish_factors(factors f)
{
    for (int j = 0; j < f.columns; j++)
        f.s[j] = squares_of(&f.u[j * f.rows], f.rows);
    for (int j = 0; j < f.columns; j++)
        put_largest_at(f, j);
    for (int j = 0; j < f.width; j++) {
        GLOBAL number *x = &f.u[j * f.rows];
        if (j >= f.columns || f.s[j] < NEGLIGIBLE)
            invent_column(f, j);

        const number length = number_of(sqrt(squares_of(x, f.rows)), 0);
        for (int i = 0; i < f.rows; i++)
            x[i] = over(x[i], length);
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
