#include "describe.h"

#include "numbers.h"
#include "references.h"

_Static_assert(sizeof(mwIndex) == sizeof(int64_t), "the gateway needs 64-bit array sizes");

static blz_m_value describe_value(invocation *self, const mxArray *value, bool is_field);

uint64_t read_number(const mxArray *number)
{
    const bool is_number = number && mxIsUint64(number) && mxGetNumberOfElements(number) == 1;

    return is_number ? *(const uint64_t *)mxGetData(number) : 0;
}

blz_array *device_array(invocation *self, const mxArray *value)
{
    if (!mxIsClass(value, "gpuArray"))
        return NULL;

    mxArray *number = mxGetProperty(value, 0, "Number");
    blz_array *array = find_reference(read_number(number));
    if (number)
        mxDestroyArray(number);
    if (!array)
        fail(self, BLZ_ERR_RESET, "the data of this gpuArray no longer exists");
    return array;
}

/* An item or a field that was never set is NULL, and means []. */
static blz_m_value describe_field(invocation *self, const mxArray *field)
{
    return describe_value(self, field ? field : keep(self, mxCreateDoubleMatrix(0, 0, mxREAL)),
                          true);
}

static void describe_struct(invocation *self, const mxArray *value, blz_m_value *out)
{
    const int count = mxGetNumberOfFields(value);
    blz_m_value *fields = allocate((size_t)count, sizeof *fields);

    for (int i = 0; i < count; i++) {
        fields[i] = describe_field(self, mxGetFieldByNumber(value, 0, i));
        fields[i].name = copy_text(mxGetFieldNameByNumber(value, i));
    }
    out->kind = BLZ_M_STRUCT;
    out->field_count = count;
    out->fields = fields;
}

static void describe_cell(invocation *self, const mxArray *value, blz_m_value *out)
{
    const size_t count = mxGetNumberOfElements(value);
    blz_m_value *items = allocate(count, sizeof *items);

    for (size_t i = 0; i < count; i++)
        items[i] = describe_field(self, mxGetCell(value, (mwIndex)i));
    out->kind = BLZ_M_CELL;
    out->fields = items;
    out->name = "cell";
}

static void describe_handle(invocation *self, const mxArray *value, blz_m_value *out)
{
    const mxArray *text = keep(self, call_m(self, "func2str", 1, (mxArray **)&value));
    const char *name = text ? mxArrayToString(text) : NULL;

    out->kind = BLZ_M_HANDLE;
    out->data = name && name[0] != '@' ? name : NULL;
    out->name = "function_handle";
}

static void describe_sparse(const mxArray *value, blz_m_value *out)
{
    blz_m_columns *columns = allocate(1, sizeof *columns);

    columns->starts = (const int64_t *)mxGetJc(value);
    columns->rows = (const int64_t *)mxGetIr(value);
    columns->values = read_elements(value, out->type, (size_t)columns->starts[out->dims[1]]);
    out->kind = BLZ_M_SPARSE;
    out->is_sparse = true;
    out->name = copy_text(mxGetClassName(value));
    out->data = columns;
}

/* Copied, since Octave may replace a value's insides when its contents are asked for. */
static void describe_size(const mxArray *value, blz_m_value *out)
{
    const mwSize *sizes = mxGetDimensions(value);
    const int rank = (int)mxGetNumberOfDimensions(value);
    int64_t *dims = allocate((size_t)rank, sizeof *dims);

    for (int d = 0; d < rank; d++)
        dims[d] = (int64_t)sizes[d];
    out->rank = rank;
    out->dims = dims;
}

/* "text" is taken for 'text', and an array of strings for a cell of them. */
static const mxArray *without_strings(invocation *self, const mxArray *value)
{
    if (!mxIsClass(value, "string"))
        return value;

    const mxArray *text = keep(self, call_m(self, "convertStringsToChars", 1, (mxArray **)&value));
    return text ? text : value;
}

static blz_m_value describe_value(invocation *self, const mxArray *value, bool is_field)
{
    blz_array *array = device_array(self, value);
    blz_m_value out = {.type = BLZ_UINT8};

    if (array)
        return blz_m_device_value(array);
    value = without_strings(self, value);
    describe_size(value, &out);

    const bool has_numbers = find_type(value, &out.type);
    if (has_numbers && mxIsSparse(value)) {
        describe_sparse(value, &out);
    } else if (has_numbers) {
        out.kind = BLZ_M_HOST;
        out.data = read_elements(value, out.type, mxGetNumberOfElements(value));
    } else if (mxIsChar(value) && out.rank == 2 && out.dims[0] <= 1) {
        out.kind = BLZ_M_TEXT;
        out.data = mxIsEmpty(value) ? "" : mxArrayToString(value);
    } else if (mxIsStruct(value) && mxGetNumberOfElements(value) == 1 && !is_field) {
        describe_struct(self, value, &out);
    } else if (mxIsCell(value) && !is_field) {
        describe_cell(self, value, &out);
    } else if (mxGetClassID(value) == mxFUNCTION_CLASS) {
        describe_handle(self, value, &out);
    } else {
        out.name = mxIsNumeric(value) ? "complex integer" : copy_text(mxGetClassName(value));
    }
    return out;
}

blz_m_value describe(invocation *self, const mxArray *value)
{
    return describe_value(self, value, false);
}
