/* How many partial results are left after one round of merging. */
#define FEWER(splits) (((splits) + 31) / 32)

/* Among how many threads each result of a reduction is shared: enough to fill the device and to
 * keep a sum accurate, but with some elements for each. */
static inline int64_t count_splits(int64_t results, int64_t length)
{
    const int64_t to_fill = (1 << 18) / results;
    const int64_t for_accuracy = (length + 1023) / 1024;
    const int64_t most = (length + 7) / 8;
    const int64_t wanted = to_fill > for_accuracy ? to_fill : for_accuracy;

    return wanted < most ? wanted : most;
}
