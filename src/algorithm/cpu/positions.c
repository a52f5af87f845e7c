/* Finding positions, writing to them and counting them. */
#include "algorithm/cpu/shared.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const blz_job *job;
    int64_t *ends; /* of each task's places in the output */
} finding;

static void count_truths(void *context, int worker, int64_t task)
{
    const finding *f = context;
    const uint8_t *truths = f->job->inputs[0].memory;
    const int64_t end = blz_task_end(task, f->job->inputs[0].numel);
    int count = 0;

    (void)worker;
    for (int64_t at = task * BLZ_TASK_ELEMENTS; at < end; at++)
        count += truths[at] != 0;
    f->ends[task] = count;
}

/* Every place is written, and kept only if it is true: there is no branch to mispredict. */
static void list_truths(void *context, int worker, int64_t task)
{
    const finding *f = context;
    const uint8_t *truths = f->job->inputs[0].memory;
    const blz_operand out = f->job->output;
    const int64_t end = f->ends[task];

    (void)worker;
    for (int64_t at = task * BLZ_TASK_ELEMENTS, next = task > 0 ? f->ends[task - 1] : 0; next < end;
         at++) {
        blz_store_place(&out, next, at);
        next += truths[at] != 0;
    }
}

blz_status blz_cpu_find(const blz_job *job)
{
    const int64_t tasks = blz_task_count(job->inputs[0].numel);
    finding f = {job, malloc((size_t)tasks * sizeof(int64_t))};

    if (!f.ends)
        return blz_fail_host_memory();
    blz_parallel_for(tasks, count_truths, &f);
    for (int64_t task = 1; task < tasks; task++)
        f.ends[task] += f.ends[task - 1];
    blz_parallel_for(tasks, list_truths, &f);
    free(f.ends);
    return BLZ_OK;
}

static void search_values(void *context, int worker, int64_t task)
{
    const blz_job *job = context;
    const struct blz_search_arguments p = blz_search_arguments_of(job);
    const bool is_narrow = blz_type_size(job->inputs[0].type) == sizeof(uint32_t);
    const void *table = job->inputs[0].memory;
    const void *values = job->inputs[1].memory;

    (void)worker;
    for (int64_t at = task * BLZ_TASK_ELEMENTS; at < blz_task_end(task, p.count); at++)
        blz_store_place(&job->output, at,
                        is_narrow ? blz_count_before_32(table, ((const uint32_t *)values)[at], p)
                                  : blz_count_before_64(table, ((const uint64_t *)values)[at], p));
}

blz_status blz_cpu_search(const blz_job *job)
{
    blz_parallel_for(blz_task_count(job->output.numel), search_values, (void *)job);
    return BLZ_OK;
}

/* Inlined for each size, so that the copy is one move. */
static inline void write_elements(const blz_job *job, int64_t task, size_t size)
{
    const int64_t *positions = job->inputs[1].memory;
    const char *values = job->inputs[2].memory;
    const size_t value_step = job->inputs[2].numel > 1 ? size : 0;
    const int64_t end = blz_task_end(task, job->inputs[1].numel);
    const uint64_t numel = (uint64_t)job->output.numel;
    char *target = job->output.memory;

    for (int64_t i = task * BLZ_TASK_ELEMENTS; i < end; i++) {
        if ((uint64_t)positions[i] < numel)
            memcpy(target + (size_t)positions[i] * size, values + (size_t)i * value_step, size);
    }
}

static void write_task(void *context, int worker, int64_t task)
{
    const blz_job *job = context;
    const size_t size = blz_type_size(job->output.type);

    (void)worker;
    if (size == sizeof(double))
        write_elements(job, task, sizeof(double));
    else if (size == sizeof(float))
        write_elements(job, task, sizeof(float));
    else if (size == 1)
        write_elements(job, task, 1);
    else
        write_elements(job, task, size);
}

blz_status blz_cpu_scatter(const blz_job *job)
{
    const int64_t tasks = blz_task_count(job->inputs[1].numel);

    if (blz_detail_of(job)->distinct)
        blz_parallel_for(tasks, write_task, (void *)job);
    for (int64_t task = 0; task < tasks && !blz_detail_of(job)->distinct; task++)
        write_task((void *)job, 0, task);
    return BLZ_OK;
}

typedef struct {
    const blz_job *job;
    uint32_t *counts; /* a histogram for each worker */
} tallying;

static void tally_task(void *context, int worker, int64_t task)
{
    const tallying *t = context;
    const int32_t *named = t->job->inputs[0].memory;
    const int64_t places = t->job->output.numel;
    const int64_t end = blz_task_end(task, t->job->inputs[0].numel);
    uint32_t *counts = t->counts + worker * places;

    for (int64_t i = task * BLZ_TASK_ELEMENTS; i < end; i++) {
        if (named[i] >= 0 && named[i] < places)
            counts[named[i]]++;
    }
}

blz_status blz_cpu_tally(const blz_job *job)
{
    const int64_t tasks = blz_task_count(job->inputs[0].numel);
    const int64_t places = job->output.numel;
    const int workers = blz_thread_count();
    uint32_t *out = memset(job->output.memory, 0, (size_t)places * sizeof *out);

    if (places * workers > job->inputs[0].numel) { /* adding histograms up would cost more */
        for (int64_t task = 0; task < tasks; task++)
            tally_task(&(tallying){job, out}, 0, task);
        return BLZ_OK;
    }

    tallying t = {job, calloc((size_t)(places * workers), sizeof *out)};
    if (!t.counts)
        return blz_fail_host_memory();
    blz_parallel_for(tasks, tally_task, &t);
    for (int worker = 0; worker < workers; worker++) {
        for (int64_t place = 0; place < places; place++)
            out[place] += t.counts[worker * places + place];
    }
    free(t.counts);
    return BLZ_OK;
}
