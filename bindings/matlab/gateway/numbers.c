#include "numbers.h"

static const mxClassID classes[] = {
    [BLZ_DOUBLE] = mxDOUBLE_CLASS,         [BLZ_SINGLE] = mxSINGLE_CLASS,
    [BLZ_COMPLEX_DOUBLE] = mxDOUBLE_CLASS, [BLZ_COMPLEX_SINGLE] = mxSINGLE_CLASS,
    [BLZ_LOGICAL] = mxLOGICAL_CLASS,       [BLZ_INT8] = mxINT8_CLASS,
    [BLZ_INT16] = mxINT16_CLASS,           [BLZ_INT32] = mxINT32_CLASS,
    [BLZ_INT64] = mxINT64_CLASS,           [BLZ_UINT8] = mxUINT8_CLASS,
    [BLZ_UINT16] = mxUINT16_CLASS,         [BLZ_UINT32] = mxUINT32_CLASS,
    [BLZ_UINT64] = mxUINT64_CLASS};

static bool is_complex(blz_type type)
{
    return type == BLZ_COMPLEX_DOUBLE || type == BLZ_COMPLEX_SINGLE;
}

static mxComplexity complexity_of(blz_type type)
{
    return is_complex(type) ? mxCOMPLEX : mxREAL;
}

bool find_type(const mxArray *value, blz_type *out)
{
    const mxClassID class_id = mxGetClassID(value);

    for (blz_type type = BLZ_DOUBLE; type <= BLZ_UINT64; type++) {
        if (classes[type] == class_id && is_complex(type) == mxIsComplex(value)) {
            *out = type;
            return true;
        }
    }
    return false;
}

mxArray *create_full(blz_type type, int rank, const int64_t *dims)
{
    mwSize *sizes = allocate((size_t)rank, sizeof *sizes);

    for (int d = 0; d < rank; d++)
        sizes[d] = (mwSize)dims[d];
    if (type == BLZ_LOGICAL)
        return mxCreateLogicalArray((mwSize)rank, sizes);
    return mxCreateUninitNumericArray((mwSize)rank, sizes, classes[type], complexity_of(type));
}

mxArray *create_sparse(blz_type type, const int64_t *dims, size_t count)
{
    const mwSize room = count > 0 ? (mwSize)count : 1;

    if (type == BLZ_LOGICAL)
        return mxCreateSparseLogicalMatrix((mwSize)dims[0], (mwSize)dims[1], room);
    return mxCreateSparse((mwSize)dims[0], (mwSize)dims[1], room, complexity_of(type));
}

#if MX_HAS_INTERLEAVED_COMPLEX

const void *read_elements(const mxArray *value, blz_type type, size_t count)
{
    return count > 0 ? mxGetData(value) : allocate(0, blz_type_size(type));
}

/* Octave makes a complex value with room for its real parts alone, so it is given other memory. */
void *begin_writing(mxArray *value, blz_type type, size_t count)
{
    if (is_complex(type) && count > 0)
        return mxMalloc(count * blz_type_size(type));
    return (void *)read_elements(value, type, count);
}

void end_writing(mxArray *value, blz_type type, size_t count, void *elements)
{
    if (!is_complex(type) || count == 0)
        return;
    mxFree(mxGetData(value));
    if (type == BLZ_COMPLEX_DOUBLE)
        mxSetComplexDoubles(value, elements);
    else
        mxSetComplexSingles(value, elements);
}

#else

/* Copies the real or imaginary parts of `count` elements. Steps are counted in parts. */
static void copy_parts(blz_type type, size_t count, void *to, size_t to_step, const void *from,
                       size_t from_step)
{
    if (type == BLZ_COMPLEX_DOUBLE) {
        for (size_t i = 0; i < count; i++)
            ((double *)to)[i * to_step] = ((const double *)from)[i * from_step];
    } else {
        for (size_t i = 0; i < count; i++)
            ((float *)to)[i * to_step] = ((const float *)from)[i * from_step];
    }
}

void *begin_writing(mxArray *value, blz_type type, size_t count)
{
    return is_complex(type) || count == 0 ? allocate(count, blz_type_size(type)) : mxGetData(value);
}

const void *read_elements(const mxArray *value, blz_type type, size_t count)
{
    char *elements = begin_writing((mxArray *)value, type, count);

    if (is_complex(type)) {
        copy_parts(type, count, elements, 2, mxGetData(value), 1);
        copy_parts(type, count, elements + blz_type_size(type) / 2, 2, mxGetImagData(value), 1);
    }
    return elements;
}

void end_writing(mxArray *value, blz_type type, size_t count, void *elements)
{
    if (!is_complex(type))
        return;
    copy_parts(type, count, mxGetData(value), 1, elements, 2);
    copy_parts(type, count, mxGetImagData(value), 1, (char *)elements + blz_type_size(type) / 2, 2);
    mxFree(elements);
}

#endif
