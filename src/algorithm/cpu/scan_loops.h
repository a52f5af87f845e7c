/* The loops of scans and accumulations. Read once for each type, with STORED defined besides what
 * kernels/combine.h needs. Singles are combined as doubles, so that a long sum does not stall. */
#include "algorithm/kernels/combine.h"

static inline TYPED(number) TYPED(load)(const blz_job *job, int64_t at)
{
    const STORED *values = job->inputs[0].memory;
    TYPED(number) loaded;

    for (int part = 0; part < PARTS; part++)
        loaded.parts[part] = values[at * PARTS + part];
    return loaded;
}

static inline void TYPED(store)(const blz_job *job, int64_t at, TYPED(number) value)
{
    STORED *out = job->output.memory;

    for (int part = 0; part < PARTS; part++)
        out[at * PARTS + part] = (STORED)value.parts[part];
}

static inline TYPED(number) TYPED(join)(const combiner *c, TYPED(number) a, TYPED(number) b)
{
    return TYPED(combine)(c->how, a, b, c->limits);
}

static void TYPED(total_of_run)(const blz_job *job, int64_t start, int64_t end, void *total)
{
    const combiner c = combiner_of(job);
    TYPED(number) prefix = TYPED(load)(job, start);

    for (int64_t at = start + 1; at < end; at++)
        prefix = TYPED(join)(&c, prefix, TYPED(load)(job, at));
    *(TYPED(number) *)total = prefix;
}

static void TYPED(carry_over)(const blz_job *job, const void *earlier, void *later)
{
    const combiner c = combiner_of(job);
    TYPED(number) *total = later;

    *total = TYPED(join)(&c, *(const TYPED(number) *)earlier, *total);
}

/* The carry joins each prefix, so that the run ends on the very value that the next starts from. */
static void TYPED(scan_run)(const blz_job *job, int64_t start, int64_t end, const void *carry)
{
    const combiner c = combiner_of(job);
    const TYPED(number) *carried = carry;
    TYPED(number) prefix = TYPED(load)(job, start);

    for (int64_t at = start; at < end; at++) {
        if (at > start)
            prefix = TYPED(join)(&c, prefix, TYPED(load)(job, at));
        TYPED(store)(job, at, carried ? TYPED(join)(&c, *carried, prefix) : prefix);
    }
}

static void TYPED(scan_strip)(const blz_job *job, int64_t start, int64_t width)
{
    const combiner c = combiner_of(job);
    TYPED(number) prefixes[STRIP];

    for (int64_t step = 0; step < blz_detail_of(job)->length;
         step++, start += blz_detail_of(job)->inner) {
        for (int64_t i = 0; i < width; i++) {
            const TYPED(number) next = TYPED(load)(job, start + i);
            prefixes[i] = step == 0 ? next : TYPED(join)(&c, prefixes[i], next);
            TYPED(store)(job, start + i, prefixes[i]);
        }
    }
}

static void TYPED(accumulate)(const blz_job *job, void *zeroed_totals, bool *named)
{
    const combiner c = combiner_of(job);
    const int64_t *positions = job->inputs[1].memory;
    TYPED(number) *totals = zeroed_totals;

    for (int64_t i = 0; i < job->inputs[0].numel; i++) {
        const int64_t at = positions[i];
        const TYPED(number) next = TYPED(load)(job, i);
        if (at < 0 || at >= job->output.numel)
            continue;
        totals[at] = named[at] ? TYPED(join)(&c, totals[at], next) : next;
        named[at] = true;
    }
    for (int64_t at = 0; at < job->output.numel; at++)
        TYPED(store)(job, at, totals[at]);
}

static const scan_loops TYPED(loops) = {sizeof(TYPED(number)), TYPED(total_of_run),
                                        TYPED(carry_over),     TYPED(scan_run),
                                        TYPED(scan_strip),     TYPED(accumulate)};

#undef STORED
#undef PARTS
#undef TYPED
