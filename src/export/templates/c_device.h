/* A job owns memory until it is finished, and keeps its first error. */
#pragma once

#include <stdlib.h>
#include <string.h>

typedef void *device_memory;

struct job {
    const char *error;
    device_memory *blocks;
    size_t block_count;
};

static inline struct job start_job(void)
{
    return (struct job){0};
}

static inline struct job start_first_job(void)
{
    return start_job();
}

static inline device_memory allocate(struct job *job, size_t bytes)
{
    device_memory *blocks = realloc(job->blocks, (job->block_count + 1) * sizeof *blocks);
    device_memory memory = blocks ? malloc(bytes) : NULL;

    if (blocks)
        job->blocks = blocks;
    if (memory)
        job->blocks[job->block_count++] = memory;
    else
        job->error = "out of memory";
    return memory;
}

static inline device_memory upload(struct job *job, const void *host, size_t bytes)
{
    device_memory memory = allocate(job, bytes);

    return memory ? memcpy(memory, host, bytes) : NULL;
}

static inline void download(struct job *job, void *host, device_memory memory, size_t bytes)
{
    if (!job->error)
        memcpy(host, memory, bytes);
}

static inline const char *finish_job(struct job *job)
{
    for (size_t i = 0; i < job->block_count; i++)
        free(job->blocks[i]);
    free(job->blocks);
    return job->error;
}
