/* Turns an element's bits into an unsigned KEY of the same order. Both zeros are one key, and every
 * NaN is the greatest. Read once for each width, with KEY and TYPED(name) defined. */

FUNCTION KEY TYPED(blz_ordered_key)(KEY bits, int kind)
{
    const KEY sign = (KEY)1 << (8 * sizeof(KEY) - 1);
    const KEY infinity = (KEY)(sizeof(KEY) == 4 ? 0x7f800000 : 0x7ff0000000000000);
    const KEY magnitude = bits & ~sign;

    if (kind != BLZ_FLOAT_KEY)
        return kind == BLZ_SIGNED_KEY ? bits ^ sign : bits;
    if (magnitude > infinity)
        return ~(KEY)0;
    return bits & sign ? sign - magnitude : sign + magnitude;
}

/* How many elements of an ascending table are less than a value, or at most it. */
FUNCTION int64_t TYPED(blz_count_before)(GLOBAL const KEY *table, KEY bits,
                                         struct blz_search_arguments p)
{
    const KEY key = TYPED(blz_ordered_key)(bits, (int)p.kind);
    int64_t before = 0;

    for (int64_t left = p.table_length; left > 0; left /= 2) {
        const KEY probe = TYPED(blz_ordered_key)(table[before + left / 2], (int)p.kind);
        const bool is_before = p.or_equal ? probe <= key : probe < key;
        before += is_before ? left - left / 2 : 0;
    }
    return before;
}
