/* A job owns device memory until it is finished, and keeps its first error. Needs CUDA 11.2. */
#pragma once

#include <cuda_runtime_api.h>
#include <stdint.h>
#include <stdlib.h>

enum { THREADS = 256 };

typedef void *device_memory;

struct job {
    cudaStream_t queue;
    const char *error;
    device_memory *blocks;
    size_t block_count;
};

static inline void note(struct job *job, cudaError_t result)
{
    if (!job->error && result != cudaSuccess)
        job->error = cudaGetErrorString(result);
}

static inline struct job start_job(cudaStream_t queue)
{
    const struct job job = {queue, NULL, NULL, 0};

    return job;
}

/* On the current device's default stream. */
static inline struct job start_first_job(void)
{
    return start_job(NULL);
}

static inline device_memory allocate(struct job *job, size_t bytes)
{
    void *blocks = realloc(job->blocks, (job->block_count + 1) * sizeof(device_memory));
    device_memory memory = NULL;

    if (blocks)
        job->blocks = (device_memory *)blocks;
    note(job, blocks ? cudaMallocAsync(&memory, bytes, job->queue) : cudaErrorMemoryAllocation);
    if (memory)
        job->blocks[job->block_count++] = memory;
    return memory;
}

static inline void copy(struct job *job, void *to, const void *from, size_t bytes)
{
    if (!job->error)
        note(job, cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, job->queue));
    note(job, cudaStreamSynchronize(job->queue));
}

static inline device_memory upload(struct job *job, const void *host, size_t bytes)
{
    device_memory memory = allocate(job, bytes);

    copy(job, memory, host, bytes);
    return memory;
}

static inline void download(struct job *job, void *host, device_memory memory, size_t bytes)
{
    copy(job, host, memory, bytes);
}

static inline unsigned blocks_for(int64_t threads)
{
    return (unsigned)((threads + THREADS - 1) / THREADS);
}

static inline const char *finish_job(struct job *job)
{
    note(job, cudaGetLastError());
    for (size_t i = 0; i < job->block_count; i++)
        note(job, cudaFreeAsync(job->blocks[i], job->queue));
    free(job->blocks);
    note(job, cudaStreamSynchronize(job->queue));
    return job->error;
}
