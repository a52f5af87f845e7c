/* Failures and warnings. A message is formatted where its cause is known. */
#ifndef BLZ_BASE_ERROR_H
#define BLZ_BASE_ERROR_H

#include "blazer/core.h"

enum { BLZ_MESSAGE_SIZE = 2048 };

#define BLZ_PRINTF(string, first) __attribute__((format(printf, string, first)))

void blz_set_error(const char *format, ...) BLZ_PRINTF(1, 2);
void blz_warn(const char *identifier, const char *format, ...) BLZ_PRINTF(2, 3);

/* A macro, so that compilers and analysers can see which status comes back. */
#define blz_fail(status, ...) (blz_set_error(__VA_ARGS__), (blz_status)(status))
#define blz_fail_host_memory() blz_fail(BLZ_ERR_MEMORY, "out of memory on the host")

/* For functions that own nothing at the point of failure. */
#define BLZ_TRY(call)                                                                              \
    do {                                                                                           \
        const blz_status tried = (call);                                                           \
        if (tried != BLZ_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

#define BLZ_REQUIRE(pointer)                                                                       \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return blz_fail(BLZ_ERR_ARGUMENT, "%s: '%s' is NULL", __func__, #pointer);             \
    } while (0)

#endif
