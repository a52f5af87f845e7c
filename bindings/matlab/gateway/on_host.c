#include "on_host.h"

#include "blazer/sparse.h"
#include "create.h"
#include "describe.h"

#include <stdlib.h>
#include <string.h>

/* The library remembers a fallback's name for good. */
static const char *lasting_name(const char *name)
{
    typedef struct entry {
        struct entry *next;
        char name[];
    } entry;
    static entry *entries;

    for (const entry *known = entries; known; known = known->next) {
        if (strcmp(known->name, name) == 0)
            return known->name;
    }

    const size_t size = strlen(name) + 1;
    entry *added = malloc(sizeof *added + size);
    if (!added)
        return NULL;
    added->next = entries;
    entries = added;
    return memcpy(added->name, name, size);
}

blz_m_function fallback_row(const char *name)
{
    return blz_m_fallback_row(lasting_name(name));
}

/* A sparse single matrix reaches the host as doubles, and what is made of it is single again. */
static blz_type sparse_type_for(const blz_m_call *call, blz_type type)
{
    for (const blz_m_value *x = call->args; x < call->args + call->count; x++) {
        const bool is_single = x->type == BLZ_SINGLE || x->type == BLZ_COMPLEX_SINGLE;
        if (x->is_sparse && is_single && type == BLZ_DOUBLE)
            return BLZ_SINGLE;
        if (x->is_sparse && is_single && type == BLZ_COMPLEX_DOUBLE)
            return BLZ_COMPLEX_SINGLE;
    }
    return type;
}

static blz_status upload_sparse(const blz_m_call *call, const blz_m_value *host, blz_array **out)
{
    const blz_m_columns *columns = host->data;
    blz_array *exact = NULL;
    blz_status status = blz_sparse_upload(call->device, host->type, host->dims[0], host->dims[1],
                                          columns->starts, columns->rows, columns->values, &exact);

    if (status == BLZ_OK)
        status = blz_sparse_cast(exact, sparse_type_for(call, host->type), out);
    blz_release(exact);
    return status;
}

/* Leaves alone what no device can hold. */
static mxArray *uploaded(invocation *self, const blz_m_call *call, const mxArray *result)
{
    const bool has_numbers = mxIsNumeric(result) || mxIsLogical(result);
    const blz_m_value host = has_numbers ? describe(self, result) : (blz_m_value){0};
    blz_array *array = NULL;

    if (host.kind == BLZ_M_HOST)
        check(self, blz_upload(call->device, host.type, host.rank, host.dims, host.data, &array));
    else if (host.kind == BLZ_M_SPARSE)
        check(self, upload_sparse(call, &host, &array));
    if (!array)
        return mxDuplicateArray(result);

    const blz_m_value value = blz_m_device_value(array);
    mxArray *made = create(self, &value);
    blz_release(array);
    return made;
}

void run_on_host(invocation *self, const blz_m_call *call, const request *asked)
{
    enum { LEADING = 3 };
    const bool is_fallback = call->outcome == BLZ_M_FALLBACK;
    mxArray **args = allocate((size_t)asked->count + LEADING, sizeof(mxArray *));
    mxArray *results = NULL;

    args[0] = mxCreateString(call->function->name);
    args[1] = mxCreateDoubleScalar(asked->wanted);
    args[2] = mxCreateLogicalScalar(is_fallback);
    memcpy(args + LEADING, asked->args, (size_t)asked->count * sizeof(mxArray *));
    issue_warnings();
    mexCallMATLAB(1, &results, asked->count + LEADING, args, "blazer_on_host");

    const int count = (int)mxGetNumberOfElements(keep(self, results));
    for (int i = 0; i < count && i < room_of(asked) && is_ok(self); i++) {
        const mxArray *result = mxGetCell(results, (mwIndex)i);
        asked->results[i] = is_fallback ? uploaded(self, call, result) : mxDuplicateArray(result);
    }
}
