/* A job owns device memory until it is finished, and keeps its first error. Its queue must run
 * work in order. */
#pragma once

#include "function.h"

#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 64, MOST_PLATFORMS = 16 };

typedef cl_mem device_memory;

struct job {
    cl_command_queue queue;
    cl_context context;
    cl_device_id device;
    cl_program program;
    const char *error;
    device_memory *blocks;
    size_t block_count;
};

/* A list of them ends in {0}. */
struct argument {
    const void *value;
    size_t size;
};

#define ARGUMENT(variable) ((struct argument){&(variable), sizeof(variable)})

static inline void note(struct job *job, cl_int result, const char *action)
{
    static _Thread_local char message[80];

    if (!job->error && result != CL_SUCCESS) {
        snprintf(message, sizeof message, "OpenCL failed to %s (error %d)", action, result);
        job->error = message;
    }
}

static inline struct job start_job(cl_command_queue queue)
{
    struct job job = {.queue = queue};
    cl_int result =
        clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(void *), &job.context, NULL);

    if (result == CL_SUCCESS)
        result = clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(void *), &job.device, NULL);
    note(&job, result, "describe the queue");
    return job;
}

static inline cl_device_id find_device(cl_device_type type)
{
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_device_id device;
    cl_uint count = 0;

    clGetPlatformIDs(MOST_PLATFORMS, platforms, &count);
    for (cl_uint i = 0; i < count && i < MOST_PLATFORMS; i++) {
        if (clGetDeviceIDs(platforms[i], type, 1, &device, NULL) == CL_SUCCESS)
            return device;
    }
    return NULL;
}

/* On a new queue of the first GPU, or else of the first device. */
static inline struct job start_first_job(void)
{
    cl_device_id device = find_device(CL_DEVICE_TYPE_GPU);

    if (!device)
        device = find_device(CL_DEVICE_TYPE_ALL);
    cl_context context = device ? clCreateContext(NULL, 1, &device, NULL, NULL, NULL) : NULL;
    if (!context)
        return (struct job){.error = "no OpenCL device can be opened"};
    return start_job(clCreateCommandQueue(context, device, 0, NULL));
}

/* Each thread keeps the program that it built last. */
static inline void build(struct job *job, const char *source)
{
    static _Thread_local struct job last;
    cl_device_fp_config abilities = 0;
    cl_int result;

    if (job->error)
        return;
    if (last.program && last.context == job->context && last.device == job->device) {
        job->program = last.program;
        return;
    }
    if (last.program)
        clReleaseProgram(last.program);

    clGetDeviceInfo(job->device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof abilities, &abilities, NULL);
    const char *options = abilities & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT
                              ? "-cl-fp32-correctly-rounded-divide-sqrt"
                              : "";
    job->program = clCreateProgramWithSource(job->context, 1, &source, NULL, &result);
    if (result == CL_SUCCESS)
        result = clBuildProgram(job->program, 1, &job->device, options, NULL, NULL);
    note(job, result, "build the kernels");
    last = *job;
    if (job->error)
        last.device = NULL;
}

static inline device_memory allocate(struct job *job, size_t bytes)
{
    device_memory *blocks = realloc(job->blocks, (job->block_count + 1) * sizeof(cl_mem));
    device_memory memory = NULL;
    cl_int result = CL_OUT_OF_HOST_MEMORY;

    if (blocks) {
        job->blocks = blocks;
        memory = clCreateBuffer(job->context, CL_MEM_READ_WRITE, bytes, NULL, &result);
    }
    note(job, result, "allocate memory");
    if (memory)
        job->blocks[job->block_count++] = memory;
    return memory;
}

static inline device_memory upload(struct job *job, const void *host, size_t bytes)
{
    device_memory memory = allocate(job, bytes);

    if (!job->error)
        note(job, clEnqueueWriteBuffer(job->queue, memory, CL_TRUE, 0, bytes, host, 0, NULL, NULL),
             "upload an array");
    return memory;
}

static inline void download(struct job *job, void *host, device_memory memory, size_t bytes)
{
    if (!job->error)
        note(job, clEnqueueReadBuffer(job->queue, memory, CL_TRUE, 0, bytes, host, 0, NULL, NULL),
             "download an array");
}

static inline void launch(struct job *job, const char *name, int64_t threads,
                          const struct argument *arguments)
{
    const size_t group = THREADS;
    const size_t total = ((size_t)threads + group - 1) / group * group;
    cl_int result;

    if (job->error)
        return;
    cl_kernel kernel = clCreateKernel(job->program, name, &result);
    for (cl_uint i = 0; result == CL_SUCCESS && arguments[i].value; i++)
        result = clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value);
    if (result == CL_SUCCESS)
        result = clEnqueueNDRangeKernel(job->queue, kernel, 1, NULL, &total, &group, 0, NULL, NULL);
    note(job, result, "launch a kernel");
    if (kernel)
        clReleaseKernel(kernel);
}

static inline const char *finish_job(struct job *job)
{
    note(job, clFinish(job->queue), "finish its work");
    for (size_t i = 0; i < job->block_count; i++)
        clReleaseMemObject(job->blocks[i]);
    free(job->blocks);
    return job->error;
}
