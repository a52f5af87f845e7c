/* Terms: making them, their sizes, and their elements. */
#include "mlang/compiler/compiler.h"

#include "graph/shape.h"
#include "mlang/call.h"

enum { MOST_KNOWN_ELEMENTS = 16 }; /* of a table whose size is compiled in */

const blz_term *blz_mc_term(blz_compiler *c, blz_term term)
{
    return blz_take_copy(c->workspace, &term, 1, sizeof term);
}

const blz_term *blz_mc_matrix(blz_compiler *c, blz_type type, int64_t rows, int64_t columns,
                              int **steps)
{
    if (rows > BLZ_MOST_LOCAL_ELEMENTS || columns > BLZ_MOST_LOCAL_ELEMENTS ||
        rows * columns > BLZ_MOST_LOCAL_ELEMENTS)
        blz_mc_refuse(c, "a local array of more than %d elements is not supported",
                      BLZ_MOST_LOCAL_ELEMENTS);
    *steps = blz_take_zeros(c->workspace, (size_t)(rows * columns), sizeof **steps);
    return blz_mc_term(
        c, (blz_term){.type = type, .rows = (int)rows, .columns = (int)columns, .steps = *steps});
}

const blz_term *blz_mc_scalar(blz_compiler *c, int step)
{
    int *steps;
    const blz_term *scalar = blz_mc_matrix(c, c->steps[step].type, 1, 1, &steps);

    steps[0] = step;
    return scalar;
}

const blz_term *blz_mc_number(blz_compiler *c, double value)
{
    return blz_mc_scalar(c, blz_mc_constant(c, BLZ_DOUBLE, value));
}

const blz_term *blz_mc_text(blz_compiler *c, const char *text)
{
    return blz_mc_term(c, (blz_term){.kind = BLZ_TERM_TEXT, .text = text});
}

const blz_term *blz_mc_converted(blz_compiler *c, const blz_term *numbers, blz_type type)
{
    int *steps;

    if (numbers->type == type)
        return numbers;
    const blz_term *converted = blz_mc_matrix(c, type, numbers->rows, numbers->columns, &steps);
    for (int i = 0; i < blz_mc_count(numbers); i++)
        steps[i] = blz_mc_cast(c, numbers->steps[i], type);
    return converted;
}

static const blz_m_value *captured(const blz_compiler *c, const blz_term *table)
{
    return &c->inquiry->answers[table->question].value;
}

int64_t blz_mc_size(const blz_compiler *c, const blz_term *term, int first, int end)
{
    const int64_t own[] = {term->rows, term->columns};
    const bool is_table = term->kind == BLZ_TERM_TABLE;
    const int64_t *dims = is_table ? captured(c, term)->dims : own;
    int64_t size = 1;

    for (int d = first; d < end && d < (is_table ? captured(c, term)->rank : 2); d++)
        size *= dims[d];
    return size;
}

int blz_mc_size_step(blz_compiler *c, const blz_term *term, int first, int end)
{
    const int64_t size = blz_mc_size(c, term, first, end);

    if (term->kind != BLZ_TERM_TABLE || size == 1 ||
        blz_m_numel(captured(c, term)) <= MOST_KNOWN_ELEMENTS)
        return blz_mc_constant(c, BLZ_DOUBLE, (double)size);

    const int rank = captured(c, term)->rank;
    const int which =
        (term->question * BLZ_MAX_DIMS + first) * BLZ_MAX_DIMS + (end < rank ? end : rank) - 1;
    return blz_mc_argument(c, (blz_binding){BLZ_BIND_SIZE, which, (double)size}, BLZ_DOUBLE, false);
}

static int look_up(blz_compiler *c, const blz_term *table, int position)
{
    const blz_binding binding = {.kind = BLZ_BIND_CAPTURE, .index = table->question};
    const int slot = blz_mc_argument(c, binding, table->type, true);
    const int step = blz_mc_add(c, BLZ_RECIPE_LOOK_UP, table->type, position, BLZ_NO_STEP);

    c->steps[step].slot = slot;
    return step;
}

int blz_mc_element(blz_compiler *c, const blz_term *array, int position)
{
    const int count = blz_mc_count(array);
    double known;

    if (blz_mc_size(c, array, 0, BLZ_MAX_DIMS) == 0)
        return blz_mc_constant(c, array->type, 0);
    if (array->kind == BLZ_TERM_TABLE)
        return look_up(c, array, position);
    if (blz_mc_is_known(c, position, &known))
        return array->steps[known >= 0 && known < count ? (int)known : 0];

    int element = array->steps[0];
    for (int i = 1; i < count; i++)
        element =
            blz_mc_select(c, blz_mc_with(c, BLZ_OP_EQUAL, position, i), array->steps[i], element);
    return element;
}

bool blz_mc_is_small(const blz_compiler *c, const blz_term *term)
{
    return term->kind == BLZ_TERM_NUMBERS ||
           (term->kind == BLZ_TERM_TABLE && captured(c, term)->rank == 2 &&
            blz_m_numel(captured(c, term)) <= BLZ_MOST_LOCAL_ELEMENTS);
}

const blz_term *blz_mc_numbers(blz_compiler *c, const blz_term *term, const char *what)
{
    int *steps;

    if (term->kind == BLZ_TERM_NUMBERS)
        return term;
    if (!blz_mc_is_small(c, term))
        blz_mc_refuse(c, "%s as %s is not supported", blz_mc_describe(c, term), what);

    const int64_t *dims = captured(c, term)->dims;
    const blz_term *numbers = blz_mc_matrix(c, term->type, dims[0], dims[1], &steps);
    for (int i = 0; i < blz_mc_count(numbers); i++)
        steps[i] = look_up(c, term, blz_mc_constant(c, BLZ_DOUBLE, i));
    return numbers;
}

int blz_mc_real_scalar(blz_compiler *c, const blz_term *term, const char *what)
{
    if (term->kind != BLZ_TERM_NUMBERS || blz_mc_count(term) != 1 || blz_is_complex(term->type))
        blz_mc_refuse(c, "%s must be a real scalar, and is %s", what, blz_mc_describe(c, term));
    return term->steps[0];
}

int blz_mc_truth(blz_compiler *c, const blz_term *term)
{
    const blz_term *numbers = blz_mc_numbers(c, term, "a condition");
    int truth = blz_mc_count(numbers) > 0 ? BLZ_ALWAYS : BLZ_NEVER;

    for (int i = 0; i < blz_mc_count(numbers); i++)
        truth = blz_mc_and(c, truth, blz_mc_cast(c, numbers->steps[i], BLZ_LOGICAL));
    return truth;
}

const char *blz_mc_describe(blz_compiler *c, const blz_term *term)
{
    static const char *const others[] = {[BLZ_TERM_STRUCT] = "a struct",
                                         [BLZ_TERM_TEXT] = "a text",
                                         [BLZ_TERM_FUNCTION] = "a function handle",
                                         [BLZ_TERM_COLON] = "a colon",
                                         [BLZ_TERM_UNUSABLE] = "of no one type"};
    const char *type = blz_type_name(term->type);

    if (term->kind == BLZ_TERM_TABLE) {
        const blz_m_value *value = captured(c, term);
        return blz_take_text(c->workspace, "a whole captured %s array",
                             blz_describe_dims(value->rank, value->dims).text);
    }
    if (term->kind != BLZ_TERM_NUMBERS)
        return others[term->kind];
    if (blz_mc_count(term) == 1)
        return type;
    return blz_take_text(c->workspace, "a %dx%d %s array", term->rows, term->columns, type);
}

void blz_mc_append(blz_compiler *c, blz_terms *list, const blz_term *term)
{
    list->items = blz_take_more(c->workspace, list->items, list->count, sizeof(void *));
    list->items[list->count++] = term;
}
