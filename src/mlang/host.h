/* What is asked of a host about users' functions: source text, captured values, and to call them.
 *
 * The host numbers the functions and structs that it has told of during a call. The function that
 * is the call's first argument is number 0. What the host hands out lives until the call ends. */
#ifndef BLZ_MLANG_HOST_H
#define BLZ_MLANG_HOST_H

#include "mlang/mlang.h"

#ifdef __cplusplus
extern "C" {
#endif

/* With neither a file nor a text, it is one of the host's own functions. */
typedef struct {
    const char *name; /* NULL for an anonymous function */
    const char *file; /* that defines it, among others perhaps */
    const char *text; /* its source; NULL if that is to be read from the file */
} blz_m_source;

/* `variable` and `function` give a number, or a negative one for no such name. */
typedef struct blz_m_host {
    void *context;
    /* A variable that a function has captured, or a struct's field. Of a struct or a handle, only
     * the kind is needed. */
    int (*variable)(void *context, int owner, const char *name, blz_m_value *out);
    /* The function that `caller` would call by this name. */
    int (*function)(void *context, int caller, const char *name);
    void (*source)(void *context, int function, blz_m_source *out);
    /* Calls the handle that is the call's argument number `argument`. The results are on the device
     * or the host, and last only until the next such call: a solver makes thousands. If the
     * function raises an error or is interrupted, this fails, and the host raises that again. */
    blz_status (*call)(void *context, int argument, int count, const blz_m_value *args, int wanted,
                       blz_m_value *results);
} blz_m_host;

#ifdef __cplusplus
}
#endif

#endif
