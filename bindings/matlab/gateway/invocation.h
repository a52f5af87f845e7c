/* One call of the gateway. MATLAB leaves a MEX function at an error, so the first failure is kept
 * here until the library has returned. Memory from mxCalloc lasts as long as the call. */
#ifndef BLZ_MATLAB_INVOCATION_H
#define BLZ_MATLAB_INVOCATION_H

#include "blazer/core.h"

#include "mex.h"

/* Its arguments after the name, and its results. */
typedef struct {
    int count;
    const mxArray **args;
    int wanted;
    mxArray **results; /* there is room for one, even if none is wanted */
} request;

static inline int room_of(const request *asked)
{
    return asked->wanted > 1 ? asked->wanted : 1;
}

/* Zero it. */
typedef struct {
    blz_status status;
    const char *message;
    mxArray *exception; /* raised by M code; it is raised again in place of the message */
    mxArray **kept;
    size_t kept_count;
} invocation;

static inline bool is_ok(const invocation *self)
{
    return self->status == BLZ_OK;
}

void fail(invocation *self, blz_status status, const char *message);
/* Takes the status of a call of the library. */
bool check(invocation *self, blz_status status);

/* Zeroed, with an element to spare. */
void *allocate(size_t count, size_t size);
/* Makes room for one more item in a list that starts as NULL. */
void *grow(void *items, size_t count, size_t size);
const char *copy_text(const char *text);

/* The value is destroyed when the call ends. */
mxArray *keep(invocation *self, mxArray *value);
/* Destroys a kept value sooner. Accepts NULL. */
void discard(invocation *self, mxArray *value);
/* The one result of an M function, which the caller owns; NULL after a failure. */
mxArray *call_m(invocation *self, const char *function, int count, mxArray **args);
void fail_with_exception(invocation *self, mxArray *exception);
/* Undoes that, where the library goes on all the same. */
void forget_exception(invocation *self);

/* The library's warnings wait until it has returned, since a warning may be made an error. */
void collect_warnings(void);
void issue_warnings(void);

/* Does not return after a failure. */
void end_invocation(invocation *self);

#endif
