#include "users_functions.h"

#include "create.h"
#include "describe.h"

/* What the library has been told of. */
typedef struct {
    const mxArray *scope;     /* of a function, as blazer_scope gives it */
    const mxArray *variables; /* a struct: the value itself, or what the function has captured */
} known;

typedef struct {
    blz_m_host host;
    invocation *invocation;
    const mxArray **args;
    known *items;
    size_t count;
    mxArray *latest_results;
} users_functions;

static int add(users_functions *self, known item)
{
    self->items = grow(self->items, self->count, sizeof item);
    self->items[self->count] = item;
    return (int)self->count++;
}

static known function_of(users_functions *self, int count, const mxArray **args)
{
    const mxArray *scope =
        keep(self->invocation, call_m(self->invocation, "blazer_scope", count, (mxArray **)args));

    if (!scope || !mxIsStruct(scope))
        return (known){0};
    return (known){scope, mxGetField(scope, 0, "variables")};
}

static known at(users_functions *self, int number)
{
    if (self->count == 0)
        add(self, function_of(self, 1, self->args));
    return self->items[number];
}

static int find_variable(void *context, int owner, const char *name, blz_m_value *out)
{
    users_functions *self = context;
    const mxArray *variables = at(self, owner).variables;
    const bool exists = variables && mxGetFieldNumber(variables, name) >= 0;
    const mxArray *value = exists ? mxGetField(variables, 0, name) : NULL;

    if (!value)
        return -1;
    if (mxIsStruct(value) && mxGetNumberOfElements(value) == 1) {
        out->kind = BLZ_M_STRUCT;
        return add(self, (known){.variables = value});
    }
    *out = describe(self->invocation, value);
    return add(self, out->kind == BLZ_M_HANDLE ? function_of(self, 1, &value) : (known){0});
}

static int find_function(void *context, int caller, const char *name)
{
    users_functions *self = context;
    const mxArray *args[] = {keep(self->invocation, mxCreateString(name)), at(self, caller).scope};
    const known found = args[1] ? function_of(self, 2, args) : (known){0};

    return found.scope ? add(self, found) : -1;
}

static const char *text_of(const mxArray *scope, const char *field)
{
    const mxArray *text = mxGetField(scope, 0, field);

    return mxIsEmpty(text) ? NULL : mxArrayToString(text);
}

static void find_source(void *context, int function, blz_m_source *out)
{
    const mxArray *scope = at(context, function).scope;

    *out = (blz_m_source){.name = "the function"};
    if (!scope)
        return;
    out->name = text_of(scope, "name");
    out->text = text_of(scope, "text");
    out->file = out->text ? NULL : text_of(scope, "file");
}

/* blazer_try gives a cell of results, or else the exception. */
static blz_status call_handle(void *context, int argument, int count, const blz_m_value *args,
                              int wanted, blz_m_value *results)
{
    users_functions *self = context;
    invocation *current = self->invocation;
    mxArray **inputs = allocate((size_t)count + 2, sizeof(mxArray *));
    int made = 0;

    forget_exception(current);
    inputs[made++] = (mxArray *)self->args[argument];
    inputs[made++] = mxCreateDoubleScalar(wanted);
    for (int i = 0; i < count && is_ok(current); i++)
        inputs[made++] = create(current, &args[i]);

    discard(current, self->latest_results);
    self->latest_results = NULL;
    mxArray *outcome = call_m(current, "blazer_try", made, inputs);
    while (--made > 0) {
        if (inputs[made])
            mxDestroyArray(inputs[made]);
    }
    mxFree(inputs);
    if (outcome && !mxIsCell(outcome))
        fail_with_exception(current, outcome);
    else
        self->latest_results = keep(current, outcome);
    for (int i = 0; i < wanted && is_ok(current); i++)
        results[i] = describe(current, mxGetCell(outcome, (mwIndex)i));
    return current->status;
}

const blz_m_host *create_host(invocation *self, const mxArray **args)
{
    users_functions *made = allocate(1, sizeof *made);

    made->host = (blz_m_host){.context = made,
                              .variable = find_variable,
                              .function = find_function,
                              .source = find_source,
                              .call = call_handle};
    made->invocation = self;
    made->args = args;
    return &made->host;
}
