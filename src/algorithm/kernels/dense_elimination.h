/* Solves each page's system by Gaussian elimination with partial pivoting. A and B are stored by
 * rows, so that the threads of a team, which each keep to their own columns, are neighbours. */

/* From column `first` on, adds a multiple of one row to another. */
FUNCTION void add_row(GLOBAL number *x, int columns, int to, int from, number factor, int first,
                      member m)
{
    for (int j = first + m.lane; j < columns; j += m.team)
        x[to * columns + j] = add_product(x[to * columns + j], factor, x[from * columns + j]);
}

/* Returns the pivot. Its column is only read, so the pivot is the caller's to put in its place. */
FUNCTION number eliminate(GLOBAL number *a, GLOBAL number *b, int order, int width, int step,
                          member m)
{
    int best = step;
    number pivot = a[step * order + step];

    for (int i = step + 1; i < order; i++) {
        if (size_of(a[i * order + step]) > size_of(pivot)) {
            best = i;
            pivot = a[i * order + step];
        }
    }
    for (int j = step + 1 + m.lane; j < order && best != step; j += m.team)
        swap(&a[step * order + j], &a[best * order + j]);
    for (int j = m.lane; j < width && best != step; j += m.team)
        swap(&b[step * width + j], &b[best * width + j]);
    if (size_of(pivot) == 0)
        return pivot;

    for (int i = step + 1; i < order; i++) {
        const number below = a[(i == best ? step : i) * order + step];
        const number factor = scaled(over(below, pivot), -1);
        add_row(a, order, i, step, factor, step + 1, m);
        add_row(b, width, i, step, factor, 0, m);
    }
    return pivot;
}

FUNCTION void substitute(GLOBAL const number *a, GLOBAL number *b, int order, int width, member m)
{
    for (int i = order - 1; i >= 0; i--) {
        for (int j = m.lane; j < width; j += m.team) {
            number rest = b[i * width + j];
            for (int k = i + 1; k < order; k++)
                rest = add_product(rest, scaled(a[i * order + k], -1), b[k * width + j]);
            b[i * width + j] = over(rest, a[i * order + i]);
        }
    }
}

#ifdef THREADS
KERNEL(THREADS)
void blazer(GLOBAL number *matrices, GLOBAL number *sides, const struct blz_page_work p)
{
    const int order = (int)p.rows, width = (int)p.width, team = (int)p.team;
    const member m = {(int)THREAD % team, team};
    const int64_t page = (int64_t)BLOCK * (THREADS / team) + (int)THREAD / team;
    const bool has_page = page < p.pages;
    GLOBAL number *a = matrices + (has_page ? page : 0) * order * order;
    GLOBAL number *b = sides + (has_page ? page : 0) * order * width;

    for (int step = 0; step < order; step++) {
        number pivot = number_of(0, 0);
        if (has_page)
            pivot = eliminate(a, b, order, width, step, m);
        GLOBAL_BARRIER();
        if (has_page && m.lane == 0)
            a[step * order + step] = pivot;
    }
    GLOBAL_BARRIER();
    if (has_page)
        substitute(a, b, order, width, m);
}
#endif
