/* A stable radix sort from the top digit down. A digit starts at the highest bit in which the keys
 * at hand differ, so the passes follow the data, and soon work within the cache. */
#include "algorithm/cpu/shared.h"

#include <string.h>

enum {
    MOST_DIGIT_BITS = 11,
    MOST_BUCKETS = 1 << MOST_DIGIT_BITS,
    SHORT_RANGE = 24,                   /* is sorted by insertion */
    LONG_RANGE = 2 * BLZ_TASK_ELEMENTS, /* is shared among threads */
    SHARES = 32,                        /* of a long range */
    MANY_LINES = 64                     /* keep the threads busy without being shared */
};

typedef struct {
    uint64_t key;
    int64_t place;
} item;

/* Items to be sorted, as much spare room, and where in the output their places go. */
typedef struct {
    item *items, *spare;
    int64_t count, start;
} range;

typedef struct {
    uint64_t least, greatest;
} span;

typedef struct {
    uint64_t least;
    int shift, buckets;
} digit;

static range part_of(const range *whole, int64_t begin, int64_t end)
{
    return (range){whole->items + begin, whole->spare + begin, end - begin, whole->start + begin};
}

/* After a pass, the items lie in what was the spare room. */
static range bucket_of(const range *whole, const int64_t *ends, int64_t bucket)
{
    const range moved = {whole->spare, whole->items, whole->count, whole->start};

    return part_of(&moved, bucket > 0 ? ends[bucket - 1] : 0, ends[bucket]);
}

static void load_keys(const blz_job *job, const range *r)
{
    const blz_operand *values = &job->inputs[0];
    const bool is_narrow = blz_type_size(values->type) == sizeof(uint32_t);
    const int kind = blz_key_kind_of(values->type);
    const uint64_t flip = blz_detail_of(job)->descending ? UINT64_MAX : 0;
    const int64_t first_place = r->start % blz_detail_of(job)->length;

    for (int64_t i = 0; i < r->count; i++) {
        const uint64_t key =
            is_narrow ? blz_ordered_key_32(((const uint32_t *)values->memory)[r->start + i], kind)
                      : blz_ordered_key_64(((const uint64_t *)values->memory)[r->start + i], kind);
        r->items[i] = (item){key ^ flip, first_place + i};
    }
}

static span widened(span s, uint64_t key)
{
    return (span){key < s.least ? key : s.least, key > s.greatest ? key : s.greatest};
}

static span span_of(const range *r)
{
    span s = {UINT64_MAX, 0};

    for (int64_t i = 0; i < r->count; i++)
        s = widened(s, r->items[i].key);
    return s;
}

static digit digit_for(span s, int64_t count)
{
    const int differing_bits = 64 - __builtin_clzll(s.greatest - s.least);
    const int bits = (int)blz_min(blz_min(MOST_DIGIT_BITS, blz_log2_up(count)), differing_bits);

    return (digit){s.least, differing_bits - bits, 1 << bits};
}

static void count_digits(const range *r, digit d, int64_t *counts)
{
    memset(counts, 0, (size_t)d.buckets * sizeof *counts);
    for (int64_t i = 0; i < r->count; i++)
        counts[(r->items[i].key - d.least) >> d.shift]++;
}

static void distribute(const range *r, digit d, int64_t *next, item *to)
{
    for (int64_t i = 0; i < r->count; i++)
        to[next[(r->items[i].key - d.least) >> d.shift]++] = r->items[i];
}

/* Turns each share's counts into where its items of each bucket begin. */
static void lay_out(int64_t (*counts)[MOST_BUCKETS], int shares, digit d)
{
    int64_t next = 0;

    for (int bucket = 0; bucket < d.buckets; bucket++) {
        for (int share = 0; share < shares; share++) {
            const int64_t count = counts[share][bucket];
            counts[share][bucket] = next;
            next += count;
        }
    }
}

static void finish_by_insertion(const blz_job *job, const range *r)
{
    for (int64_t i = 1; i < r->count; i++) {
        const item next = r->items[i];
        int64_t hole = i;
        for (; hole > 0 && r->items[hole - 1].key > next.key; hole--)
            r->items[hole] = r->items[hole - 1];
        r->items[hole] = next;
    }
    for (int64_t i = 0; i < r->count; i++)
        blz_store_place(&job->output, r->start + i, r->items[i].place);
}

/* Neighbouring short buckets are finished together: no item moves out of its own. */
static void sort_alone(const blz_job *job, const range *r)
{
    const span s = r->count > SHORT_RANGE ? span_of(r) : (span){0};
    int64_t ends[MOST_BUCKETS];

    if (s.least == s.greatest) {
        finish_by_insertion(job, r);
        return;
    }

    const digit d = digit_for(s, r->count);
    count_digits(r, d, ends);
    lay_out(&ends, 1, d);
    distribute(r, d, ends, r->spare);

    range waiting = bucket_of(r, (const int64_t[]){0}, 0);
    for (int bucket = 0; bucket < d.buckets; bucket++) {
        const range next = bucket_of(r, ends, bucket);
        if (next.count <= SHORT_RANGE) {
            waiting.count += next.count;
            continue;
        }
        finish_by_insertion(job, &waiting);
        sort_alone(job, &next);
        waiting = part_of(&next, next.count, next.count);
    }
    finish_by_insertion(job, &waiting);
}

typedef struct {
    const blz_job *job;
    range whole;
    span spans[SHARES];
    digit digit;
    int64_t (*counts)[MOST_BUCKETS]; /* of each share */
    int64_t ends[MOST_BUCKETS];
} shared_pass;

static range share_of(const shared_pass *pass, int64_t share)
{
    const int64_t count = pass->whole.count;

    return part_of(&pass->whole, count * share / SHARES, count * (share + 1) / SHARES);
}

static void load_share(void *context, int worker, int64_t share)
{
    const shared_pass *pass = context;
    const range r = share_of(pass, share);

    (void)worker;
    load_keys(pass->job, &r);
}

static void measure_share(void *context, int worker, int64_t share)
{
    shared_pass *pass = context;
    const range r = share_of(pass, share);

    (void)worker;
    pass->spans[share] = span_of(&r);
}

static void count_share(void *context, int worker, int64_t share)
{
    const shared_pass *pass = context;
    const range r = share_of(pass, share);

    (void)worker;
    count_digits(&r, pass->digit, pass->counts[share]);
}

static void distribute_share(void *context, int worker, int64_t share)
{
    const shared_pass *pass = context;
    const range r = share_of(pass, share);

    (void)worker;
    distribute(&r, pass->digit, pass->counts[share], pass->whole.spare);
}

static void sort_bucket_unless_long(void *context, int worker, int64_t bucket)
{
    const shared_pass *pass = context;
    const range r = bucket_of(&pass->whole, pass->ends, bucket);

    (void)worker;
    if (r.count < LONG_RANGE)
        sort_alone(pass->job, &r);
}

static void sort_together(const blz_job *job, const range *r, int64_t (*counts)[MOST_BUCKETS])
{
    shared_pass pass = {.job = job, .whole = *r, .counts = counts};
    span s = {UINT64_MAX, 0};

    blz_parallel_for(SHARES, measure_share, &pass);
    for (int share = 0; share < SHARES; share++)
        s = widened(widened(s, pass.spans[share].least), pass.spans[share].greatest);
    if (s.least == s.greatest) {
        finish_by_insertion(job, r);
        return;
    }

    pass.digit = digit_for(s, r->count);
    blz_parallel_for(SHARES, count_share, &pass);
    lay_out(counts, SHARES, pass.digit);
    blz_parallel_for(SHARES, distribute_share, &pass);
    memcpy(pass.ends, counts[SHARES - 1], sizeof pass.ends);

    blz_parallel_for(pass.digit.buckets, sort_bucket_unless_long, &pass);
    for (int bucket = 0; bucket < pass.digit.buckets; bucket++) {
        const range next = bucket_of(r, pass.ends, bucket);
        if (next.count >= LONG_RANGE)
            sort_together(job, &next, counts);
    }
}

static blz_status sort_long_lines(const blz_job *job)
{
    const int64_t length = blz_detail_of(job)->length;
    const int64_t item_bytes = 2 * length * (int64_t)sizeof(item);
    blz_buffer *scratch;

    BLZ_TRY(blz_buffer_create(
        job->device, item_bytes + (int64_t)sizeof(int64_t[SHARES][MOST_BUCKETS]), &scratch));
    item *items = scratch->block.memory;
    shared_pass pass = {.job = job, .whole = {items, items + length, length, 0}};
    for (; pass.whole.start < job->output.numel; pass.whole.start += length) {
        blz_parallel_for(SHARES, load_share, &pass);
        sort_together(job, &pass.whole, (void *)(items + 2 * length));
    }
    blz_buffer_release(scratch);
    return BLZ_OK;
}

typedef struct {
    const blz_job *job;
    int64_t lines, lines_in_task;
    item *scratch; /* two lines for each worker */
} line_sort;

static void sort_lines(void *context, int worker, int64_t task)
{
    const line_sort *sort = context;
    const int64_t length = blz_detail_of(sort->job)->length;
    const int64_t end = blz_min((task + 1) * sort->lines_in_task, sort->lines);
    item *items = sort->scratch + 2 * length * worker;

    for (int64_t line = task * sort->lines_in_task; line < end; line++) {
        const range r = {items, items + length, length, line * length};
        load_keys(sort->job, &r);
        sort_alone(sort->job, &r);
    }
}

blz_status blz_cpu_sort(const blz_job *job)
{
    const int64_t length = blz_detail_of(job)->length;
    line_sort sort = {job, job->output.numel / length, blz_divide_up(BLZ_TASK_ELEMENTS / 8, length),
                      NULL};
    blz_buffer *scratch;

    if (length >= LONG_RANGE && sort.lines < MANY_LINES)
        return sort_long_lines(job);
    BLZ_TRY(blz_buffer_create(job->device, 2 * length * blz_thread_count() * (int64_t)sizeof(item),
                              &scratch));
    sort.scratch = scratch->block.memory;
    blz_parallel_for(blz_divide_up(sort.lines, sort.lines_in_task), sort_lines, &sort);
    blz_buffer_release(scratch);
    return BLZ_OK;
}
