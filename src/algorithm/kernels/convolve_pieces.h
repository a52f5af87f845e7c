/* The pieces of a convolution's weights, and the plain sum over them. Compiled for the CPU too.
 * T is the type, and RANK the number of axes. A dilation has max for the sum and + for the
 * product. */

#ifndef BLZ_ALGORITHM_KERNELS_CONVOLVE_PIECES_H
#define BLZ_ALGORITHM_KERNELS_CONVOLVE_PIECES_H

typedef struct {
    bool meets_values; /* the rest matters only if so */
    int64_t values;    /* where the plane that it meets starts */
    int64_t weights;   /* where its first tap is; the others lie before it */
    int64_t first[2];  /* its first tap meets the value this far from an output */
    int taps[2];
} piece;

/* `plane` counts the outputs' planes: the places on all axes but the first two. */
FUNCTION piece find_piece(const struct blz_convolution_arguments *p, int64_t index, int64_t plane)
{
    int64_t weight_stride = 1;
    int64_t value_stride = 1;
    piece found;

    found.meets_values = true;
    found.values = 0;
    found.weights = p->tap_count - 1;
    UNROLL
    for (int d = 0; d < 2; d++) {
        const int64_t tap = index % p->pieces_along[d] * p->piece_taps[d];
        const int64_t left = p->axes[d].taps - tap;

        index /= p->pieces_along[d];
        found.first[d] = p->axes[d].first + tap;
        found.taps[d] = (int)(left < p->piece_taps[d] ? left : p->piece_taps[d]);
        found.weights -= tap * weight_stride;
        weight_stride *= p->axes[d].taps;
        value_stride *= p->axes[d].length;
    }
    UNROLL
    for (int d = 2; d < RANK; d++) {
        const struct blz_window_axis axis = p->axes[d];
        const int64_t tap = d + 1 < RANK ? index % axis.taps : index;
        const int64_t place = (d + 1 < RANK ? plane % axis.outputs : plane) + axis.first + tap;

        index /= axis.taps;
        plane /= axis.outputs;
        found.meets_values = found.meets_values && place >= 0 && place < axis.length;
        found.values += place * value_stride;
        found.weights -= tap * weight_stride;
        weight_stride *= axis.taps;
        value_stride *= axis.length;
    }
    return found;
}

FUNCTION int64_t end_of_split(const struct blz_convolution_arguments *p, int64_t split)
{
    const int64_t end = (split + 1) * p->split_pieces;

    return end < p->piece_count ? end : p->piece_count;
}

/* The nearest to `place` from 0 to `count`. */
FUNCTION int within(int64_t place, int count)
{
    return place < 0 ? 0 : place > count ? count : (int)place;
}

#endif

/* The result of no terms, which is also a weight that gives none. */
FUNCTION T TYPED(nothing)(bool dilates)
{
    return dilates ? -(T)INFINITY : (T)0;
}

FUNCTION T TYPED(joined)(bool dilates, T a, T b)
{
    return dilates ? fmax(a, b) : a + b;
}

FUNCTION T TYPED(with_term)(bool dilates, T sum, T value, T weight)
{
    return dilates ? fmax(sum, value + weight) : fma(value, weight, sum);
}

/* One output. Unlike the tiled versions it pads nothing, so it is right for any weights. */
FUNCTION T TYPED(plain_sum)(bool dilates, GLOBAL const T *values, GLOBAL const T *weights,
                            const struct blz_convolution_arguments *p, int64_t row, int64_t column,
                            int64_t plane, int64_t split)
{
    T total = TYPED(nothing)(dilates);

    for (int64_t index = split * p->split_pieces; index < end_of_split(p, split); index++) {
        const piece part = find_piece(p, index, plane);
        const int64_t top = row + part.first[0];
        const int64_t left = column + part.first[1];
        const int row_end = within(p->axes[0].length - top, part.taps[0]);
        const int column_end = within(p->axes[1].length - left, part.taps[1]);
        T sum = TYPED(nothing)(dilates);

        for (int j = within(-left, part.taps[1]); j < column_end && part.meets_values; j++) {
            for (int i = within(-top, part.taps[0]); i < row_end; i++) {
                const T value = values[part.values + (left + j) * p->axes[0].length + top + i];
                const T weight = weights[part.weights - j * p->axes[0].taps - i];
                const T factor = p->ignored == BLZ_ZERO_VALUES ? value : weight;

                if (dilates || p->ignored == BLZ_NO_ZEROS || factor != 0)
                    sum = TYPED(with_term)(dilates, sum, value, weight);
            }
        }
        total = TYPED(joined)(dilates, total, sum);
    }
    return total;
}
