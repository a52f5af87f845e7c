/* Runs the function on files. Each holds one array's elements and nothing else. */
#include "device.h"
#include "function.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void fail(const char *subject, const char *problem)
{
    fprintf(stderr, "%s: %s\n", subject, problem);
    exit(EXIT_FAILURE);
}

static inline void check(const char *error)
{
    if (error) {
        fprintf(stderr, "%s\n", error);
        exit(EXIT_FAILURE);
    }
}

static inline int64_t read_size(const char *text, long long least)
{
    char *end;
    const long long size = strtoll(text, &end, 10);

    if (*end || size < least || size > INT64_C(1) << 48) {
        fprintf(stderr, "%s: this size must be a whole number from %lld\n", text, least);
        exit(EXIT_FAILURE);
    }
    return size;
}

static inline void read_file(const char *name, void *host, size_t bytes)
{
    FILE *file = fopen(name, "rb");

    if (!file)
        fail(name, strerror(errno));
    if (fread(host, 1, bytes, file) != bytes || fgetc(file) != EOF)
        fail(name, "its length does not match the sizes");
    fclose(file);
}

static inline device_memory load(struct job *job, const char *name, size_t bytes)
{
    void *host = malloc(bytes);

    if (!host)
        fail(name, "out of memory");
    read_file(name, host, bytes);
    device_memory memory = upload(job, host, bytes);
    free(host);
    return memory;
}

static inline void save(struct job *job, const char *name, device_memory memory, size_t bytes)
{
    void *host = malloc(bytes);

    if (!host)
        fail(name, "out of memory");
    download(job, host, memory, bytes);
    check(job->error);

    FILE *file = fopen(name, "wb");
    if (!file || fwrite(host, 1, bytes, file) != bytes || fclose(file) != 0)
        fail(name, strerror(errno));
    free(host);
}
