#include "invocation.h"

#include "mlang/mlang.h"

#include <stdio.h>
#include <string.h>

enum { MOST_WARNINGS = 16, FIRST_CAPACITY = 8 };

typedef struct {
    char identifier[64];
    char message[1024];
} warning;

static warning warnings[MOST_WARNINGS];
static int warning_count;

void fail(invocation *self, blz_status status, const char *message)
{
    if (!is_ok(self))
        return;
    self->status = status;
    self->message = copy_text(message);
}

bool check(invocation *self, blz_status status)
{
    if (status != BLZ_OK)
        fail(self, status, blz_last_error());
    return is_ok(self);
}

void *allocate(size_t count, size_t size)
{
    return mxCalloc(count + 1, size);
}

/* A list is full when its count is a power of two. */
void *grow(void *items, size_t count, size_t size)
{
    if (count == 0)
        return allocate(FIRST_CAPACITY, size);
    if (count < FIRST_CAPACITY || (count & (count - 1)) != 0)
        return items;
    return mxRealloc(items, 2 * count * size);
}

const char *copy_text(const char *text)
{
    const size_t length = strlen(text);

    return memcpy(allocate(length, 1), text, length + 1);
}

mxArray *keep(invocation *self, mxArray *value)
{
    if (value) {
        self->kept = grow(self->kept, self->kept_count, sizeof(mxArray *));
        self->kept[self->kept_count++] = value;
    }
    return value;
}

void discard(invocation *self, mxArray *value)
{
    for (size_t i = self->kept_count; value && i-- > 0;) {
        if (self->kept[i] == value) {
            self->kept[i] = self->kept[--self->kept_count];
            mxDestroyArray(value);
            return;
        }
    }
}

void fail_with_exception(invocation *self, mxArray *exception)
{
    if (!is_ok(self)) {
        mxDestroyArray(exception);
        return;
    }
    self->status = BLZ_ERR_ARGUMENT;
    self->exception = exception;
}

void forget_exception(invocation *self)
{
    if (!self->exception)
        return;
    mxDestroyArray(self->exception);
    self->exception = NULL;
    self->status = BLZ_OK;
}

mxArray *call_m(invocation *self, const char *function, int count, mxArray **args)
{
    mxArray *result = NULL;

    if (!is_ok(self))
        return NULL;

    mxArray *exception = mexCallMATLABWithTrap(1, &result, count, args, function);
    if (!exception)
        return result;
    fail_with_exception(self, exception);
    return NULL;
}

static void note_warning(void *context, const char *identifier, const char *message)
{
    (void)context;
    if (warning_count == MOST_WARNINGS)
        return;

    warning *next = &warnings[warning_count++];
    snprintf(next->identifier, sizeof next->identifier, "%s", identifier);
    snprintf(next->message, sizeof next->message, "%s", message);
}

void collect_warnings(void)
{
    blz_set_warning_handler(note_warning, NULL);
}

/* mexErrMsgIdAndTxt and its kin would put the gateway's name before the message in Octave. */
static void report(const char *function, const char *identifier, const char *message)
{
    mxArray *args[] = {mxCreateString(identifier), mxCreateString("%s"), mxCreateString(message)};

    mexCallMATLAB(0, NULL, 3, args, function);
}

void issue_warnings(void)
{
    const int count = warning_count;

    warning_count = 0;
    for (int i = 0; i < count; i++)
        report("warning", warnings[i].identifier, warnings[i].message);
}

static const char *identifier_of(blz_status status)
{
    if (status == BLZ_ERR_SIZE)
        return "MATLAB:sizeDimensionsMustMatch";
    return status == BLZ_ERR_INDEX ? "MATLAB:badsubscript" : blz_m_error_identifier(status);
}

/* A gpuArray's destructor calls the gateway, so none is left for the host to clear up. */
void end_invocation(invocation *self)
{
    while (self->kept_count > 0)
        mxDestroyArray(self->kept[--self->kept_count]);
    issue_warnings();
    if (self->exception)
        mexCallMATLAB(0, NULL, 1, &self->exception, "rethrow");
    else if (!is_ok(self))
        report("error", identifier_of(self->status), self->message);
}
