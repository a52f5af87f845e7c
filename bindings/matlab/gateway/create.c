#include "create.h"

#include "blazer/sparse.h"
#include "blazer/workers.h"
#include "numbers.h"
#include "references.h"

#include <string.h>

static size_t count_elements(const blz_m_value *value)
{
    size_t count = 1;

    for (int d = 0; d < value->rank; d++)
        count *= (size_t)value->dims[d];
    return count;
}

/* Once there is a blazer_reference, its destructor drops the number. */
static mxArray *create_gpu_array(invocation *self, blz_array *array)
{
    const uint64_t number = add_reference(array);
    mxArray *argument = mxCreateNumericMatrix(1, 1, mxUINT64_CLASS, mxREAL);

    if (number == 0)
        fail(self, BLZ_ERR_MEMORY, "out of memory on the host");
    *(uint64_t *)mxGetData(argument) = number;
    mxArray *reference = call_m(self, "blazer_reference", 1, &argument);
    mxDestroyArray(argument);
    if (!reference) {
        drop_reference(number);
        return NULL;
    }

    mxArray *made = call_m(self, "gpuArray", 1, &reference);
    mxDestroyArray(reference);
    return made;
}

static void write_elements(mxArray *to, blz_type type, size_t count, const void *from)
{
    void *elements = begin_writing(to, type, count);

    if (count > 0)
        memcpy(elements, from, count * blz_type_size(type));
    end_writing(to, type, count, elements);
}

static mxArray *create_numbers(const blz_m_value *value)
{
    mxArray *made = create_full(value->type, value->rank, value->dims);

    write_elements(made, value->type, count_elements(value), value->data);
    return made;
}

static mxArray *create_cell(invocation *self, const blz_m_value *value)
{
    const size_t count = count_elements(value);
    mxArray *made = mxCreateCellArray((mwSize)value->rank, (const mwSize *)value->dims);

    for (size_t i = 0; i < count && is_ok(self); i++)
        mxSetCell(made, (mwIndex)i, create(self, &value->fields[i]));
    return made;
}

static mxArray *create_struct(invocation *self, const blz_m_value *value)
{
    const char **names = allocate((size_t)value->field_count, sizeof *names);

    for (int i = 0; i < value->field_count; i++)
        names[i] = value->fields[i].name;

    mxArray *made = mxCreateStructMatrix(1, 1, value->field_count, names);
    for (int i = 0; i < value->field_count && is_ok(self); i++)
        mxSetFieldByNumber(made, 0, i, create(self, &value->fields[i]));
    return made;
}

mxArray *create(invocation *self, const blz_m_value *value)
{
    switch (value->kind) {
    case BLZ_M_DEVICE:
        return create_gpu_array(self, value->array);
    case BLZ_M_HOST:
        return create_numbers(value);
    case BLZ_M_TEXT:
        return mxCreateString(value->data);
    case BLZ_M_CELL:
        return create_cell(self, value);
    case BLZ_M_STRUCT:
        return create_struct(self, value);
    default:
        fail(self, BLZ_ERR_TYPE, "the library gave a kind of value that MATLAB cannot be given");
        return NULL;
    }
}

static mxArray *download_full(invocation *self, blz_array *array)
{
    const blz_type type = blz_array_type(array);
    const size_t count = (size_t)blz_array_numel(array);

    /* First, so that an array too large for the device is reported as that. */
    if (count > 1 && !blz_array_is_distributed(array) && !check(self, blz_evaluate(1, &array)))
        return NULL;

    mxArray *made = create_full(type, blz_array_rank(array), blz_array_dims(array));
    void *elements = begin_writing(made, type, count);
    const size_t bytes = count * blz_type_size(type);
    if (check(self, blz_array_is_distributed(array)
                        ? blz_download_distributed(array, elements, bytes)
                        : blz_download(array, elements, bytes)))
        end_writing(made, type, count, elements);
    return made;
}

/* The host's sparse matrices are double or logical. */
static mxArray *download_sparse(invocation *self, blz_array *array)
{
    const blz_type held = blz_array_type(array);
    const blz_type type = held == BLZ_SINGLE           ? BLZ_DOUBLE
                          : held == BLZ_COMPLEX_SINGLE ? BLZ_COMPLEX_DOUBLE
                                                       : held;
    const size_t count = (size_t)blz_sparse_count(array);
    mxArray *made = create_sparse(type, blz_array_dims(array), count);
    void *values = begin_writing(made, type, count);
    blz_array *exact = NULL;

    if (check(self, blz_sparse_cast(array, type, &exact)))
        check(self, blz_sparse_download(exact, (int64_t)count, (int64_t *)mxGetJc(made),
                                        (int64_t *)mxGetIr(made), values));
    blz_release(exact);
    if (is_ok(self))
        end_writing(made, type, count, values);
    return made;
}

mxArray *download(invocation *self, blz_array *array, bool collects)
{
    /* The library says why, before room is made for all of it. */
    if (blz_array_is_distributed(array) && !collects && !check(self, blz_download(array, NULL, 0)))
        return NULL;
    return blz_array_is_sparse(array) ? download_sparse(self, array) : download_full(self, array);
}
