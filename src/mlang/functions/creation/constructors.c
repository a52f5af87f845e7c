/* Constant arrays, and the identity. */
#include "mlang/functions/creation/construction.h"

#include <math.h>

typedef enum { ZERO, ONE, INFINITE, NOT_A_NUMBER, FALSE_VALUE, TRUE_VALUE } constant;

static bool asks_for_device(const blz_m_call *call)
{
    for (int i = 0; i < call->count; i++) {
        if (blz_m_is_text(&call->args[i], "gpuArray") ||
            (i > 0 && call->args[i].kind == BLZ_M_DEVICE &&
             blz_m_is_text(&call->args[i - 1], "like")))
            return true;
    }
    return call->is_static;
}

static void read_options(blz_m_call *call, int first, blz_type *type)
{
    bool has_class = false;

    call->device = NULL;
    for (int i = first; i < call->count; i++) {
        const blz_m_value *option = &call->args[i];
        const blz_m_value *prototype = option + 1;

        if (blz_m_is_text(option, "like") && i + 1 < call->count && blz_m_is_numeric(prototype)) {
            *type = has_class ? *type : prototype->type;
            call->device = prototype->array ? blz_array_device(prototype->array) : NULL;
            i++;
        } else if (blz_m_find_class(option, type)) {
            has_class = true;
        } else if (option->kind != BLZ_M_TEXT || blz_m_is_text(option, "like")) {
            blz_m_fail(call, BLZ_ERR_ARGUMENT,
                       "give the sizes, and then a class, 'gpuArray', or 'like' and an array");
        } else if (!blz_m_is_text(option, "gpuArray")) {
            blz_m_fail(call, BLZ_ERR_TYPE, "unknown type '%s'", (const char *)option->data);
        }
    }
}

/* The number of arguments, if none from `first` on is a text. */
static int first_text(const blz_m_call *call, int first)
{
    while (first < call->count && call->args[first].kind != BLZ_M_TEXT)
        first++;
    return first;
}

bool blz_m_read_construction(blz_m_call *call, int first, blz_m_construction *out)
{
    const int end = first_text(call, first);

    if (!asks_for_device(call)) {
        call->outcome = BLZ_M_ON_HOST;
        return false;
    }
    read_options(call, end, &out->type);
    blz_m_sizes(call, end - first, call->args + first, &out->shape);
    return blz_m_ok(call);
}

static void require_float(blz_m_call *call, blz_type type)
{
    if (!blz_is_float(type))
        blz_m_fail(call, BLZ_ERR_TYPE, "the type must be double or single, not %s",
                   blz_type_name(type));
}

static void fill(blz_m_call *call)
{
    static const double values[] = {
        [ONE] = 1, [INFINITE] = INFINITY, [NOT_A_NUMBER] = NAN, [TRUE_VALUE] = 1};
    const constant which = (constant)call->function->variant;
    blz_m_construction wanted = {.type = BLZ_DOUBLE};

    if (!blz_m_read_construction(call, 0, &wanted))
        return;
    if (which == FALSE_VALUE || which == TRUE_VALUE)
        wanted.type = BLZ_LOGICAL;
    if (!isfinite(values[which]))
        require_float(call, wanted.type);
    blz_m_return_array(call, blz_m_filled(call, wanted.type, &wanted.shape, values[which]));
}

static void identity(blz_m_call *call)
{
    blz_m_construction wanted = {.type = BLZ_DOUBLE};
    blz_array *made;

    if (!blz_m_read_construction(call, 0, &wanted))
        return;
    if (wanted.shape.rank > 2) {
        blz_m_fail(call, BLZ_ERR_SIZE, "an identity matrix has two dimensions");
        return;
    }
    const blz_status status =
        blz_identity(call->device, wanted.type, wanted.shape.dims[0], wanted.shape.dims[1], &made);
    blz_m_return_array(call, blz_m_keep(call, status, &made));
}

/* Octave's mark of a missing value is one particular NaN. */
static void missing(blz_m_call *call)
{
    static const uint64_t double_bits[] = {UINT64_C(0x7FF840F440000000), 0};
    static const uint32_t single_bits[] = {UINT32_C(0x7FC207A2), 0};
    blz_m_construction wanted = {.type = BLZ_DOUBLE};
    blz_array *made;

    if (!blz_m_read_construction(call, 0, &wanted))
        return;
    require_float(call, wanted.type);

    const bool is_single = blz_real_type(wanted.type) == BLZ_SINGLE;
    const void *bits = is_single ? (const void *)single_bits : double_bits;
    blz_array *mark = BLZ_M_STEP(call, blz_upload(call->device, wanted.type, 0, NULL, bits, &made));
    blz_m_return_array(call, blz_m_expand(call, mark, &wanted.shape));
}

typedef struct {
    const blz_m_value *fill;
    blz_type type;
    bool has_type;
} creation_options;

/* The class is that of 'Like', or else of 'FillValue'. */
static creation_options read_creation_options(blz_m_call *call, int first)
{
    static const char *const names[] = {"Like", "FillValue", NULL};
    const blz_m_value *prototype = NULL;
    creation_options out = {.type = BLZ_DOUBLE};

    for (int i = first; i < call->count && blz_m_ok(call); i++) {
        const blz_m_value *option = &call->args[i];

        if (blz_m_find_class(option, &out.type)) {
            out.has_type = true;
        } else if (!blz_m_is_text(option, "gpuArray")) {
            const bool is_like = blz_m_choice(call, option, names, "an option") == 0;
            if (++i == call->count || !blz_m_is_numeric(&call->args[i]))
                blz_m_fail(call, BLZ_ERR_TYPE, "an option needs a numeric or logical value");
            else
                *(is_like ? &prototype : &out.fill) = &call->args[i];
        }
    }
    prototype = prototype ? prototype : out.fill;
    if (prototype && !out.has_type)
        out.type = prototype->type;
    return out;
}

static void create_array(blz_m_call *call)
{
    const int size_count = first_text(call, 0);
    const creation_options wanted = read_creation_options(call, size_count);
    blz_shape shape;

    blz_m_sizes(call, size_count, call->args, &shape);
    if (wanted.fill && blz_m_numel(wanted.fill) != 1)
        blz_m_fail(call, BLZ_ERR_SIZE, "'FillValue' must be a scalar");

    blz_array *value = wanted.fill ? blz_m_array(call, wanted.fill) : blz_m_scalar(call, 0);
    blz_m_return_array(call, blz_m_expand(call, blz_m_convert(call, value, wanted.type), &shape));
}

/* clang-format off */
const blz_m_function blz_m_constructor_functions[] = {
    /* name   run       dispatch        inputs results data variant     help */
    {"zeros", fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, ZERO,         BLZ_M_FORMS("zeros", "")},
    {"ones",  fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, ONE,          BLZ_M_FORMS("ones", "")},
    {"Inf",   fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, INFINITE,     BLZ_M_FORMS("Inf", "")},
    {"inf",   fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, INFINITE,     BLZ_M_FORMS("inf", "")},
    {"NaN",   fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, NOT_A_NUMBER, BLZ_M_FORMS("NaN", "")},
    {"nan",   fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, NOT_A_NUMBER, BLZ_M_FORMS("nan", "")},
    {"NA",    missing,  BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, 0,            BLZ_M_FORMS("NA", "")},
    {"eye",   identity, BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, 0,            BLZ_M_FORMS("eye", "")},
    {"false", fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, FALSE_VALUE,
     "X = false (SIZES, 'gpuArray')\nX = false (SIZES, 'like', G)\nX = gpuArray.false (SIZES)"},
    {"true",  fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, TRUE_VALUE,
     "X = true (SIZES, 'gpuArray')\nX = true (SIZES, 'like', G)\nX = gpuArray.true (SIZES)"},
    {"createArray", create_array, BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, 0,
     "X = createArray (SIZES, CLASS, 'gpuArray')\n"
     "X = createArray (SIZES, 'Like', P, 'FillValue', V)\n\n"
     "A numeric or logical array full of V, or else of zeros. Its class is that\n"
     "of P, or else of V. It is a gpuArray if either of those is."},
    {0}};
/* clang-format on */
