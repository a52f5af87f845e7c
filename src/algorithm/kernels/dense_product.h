/* Products too small for BLAS to pay: each element is summed by itself. */
FUNCTION number product_element(GLOBAL const number *left, GLOBAL const number *right,
                                const struct blz_product p, int64_t page, int64_t row,
                                int64_t column)
{
    const bool left_is_turned = p.left.orientation != BLZ_AS_STORED;
    const bool right_is_turned = p.right.orientation != BLZ_AS_STORED;
    const int64_t left_step = left_is_turned ? 1 : p.left.leading;
    const int64_t right_step = right_is_turned ? p.right.leading : 1;
    number sum = number_of(0, 0);

    left += p.left.offset + page * p.left.page_step + row * (left_is_turned ? p.left.leading : 1);
    right += p.right.offset + page * p.right.page_step +
             column * (right_is_turned ? 1 : p.right.leading);
    for (int k = 0; k < (int)p.depth; k++) {
        const number a = left[k * left_step];
        const number b = right[k * right_step];
        sum = add_product(sum, p.left.orientation == BLZ_ADJOINT ? conjugated(a) : a,
                          p.right.orientation == BLZ_ADJOINT ? conjugated(b) : b);
    }
    return sum;
}

#ifdef THREADS
KERNEL(THREADS)
void blazer(GLOBAL const number *RESTRICT left, GLOBAL const number *RESTRICT right,
            GLOBAL number *RESTRICT out, const struct blz_product p)
{
    const int64_t position = (int64_t)BLOCK * THREADS + THREAD;

    if (position >= p.rows * p.columns * p.pages)
        return;

    const PLACE line = (PLACE)position / (PLACE)p.rows;
    const PLACE page = line / (PLACE)p.columns;
    out[position] =
        product_element(left, right, p, page, position - line * p.rows, line - page * p.columns);
}
#endif
