/* Sums over lines of any lengths. A plan cuts long lines into pieces, whose sums a next plan adds
 * up, and shares the lines out in tiles of equal work. It depends on the starts alone, so the order
 * of the additions does too. */
#include "algorithm/sparse.h"
#include "ops/procedures.h"
#include "ops/sparse/matrix.h"

enum { PLAN_STARTS, PLAN_TILES, PLAN_NEXT };

static bool has_long_lines(blz_scope *s, blz_array *starts, int64_t entries)
{
    const int mark = s->count;
    const int64_t lines = blz_count_of(starts) - 1;

    if (entries <= BLZ_LONGEST_LINE || s->status != BLZ_OK)
        return false;
    blz_array *ends = blz_make_stretch(s, starts, 1, lines);
    blz_array *lengths = blz_make_difference(s, ends, blz_make_stretch(s, starts, 0, lines));
    blz_array *longest = blz_make_reduction(s, BLZ_MAX, lengths, BLZ_EVERY_DIMENSION);
    return blz_read_integer(s, mark, longest) > BLZ_LONGEST_LINE;
}

/* The first line of each tile, and then the number of lines. A line counts as work too. */
static blz_array *make_tiles(blz_scope *s, blz_array *starts, int64_t entries)
{
    const int64_t lines = blz_max(blz_count_of(starts) - 1, 0);
    blz_array *numbers = blz_make_counting(s, lines);
    blz_array *work_before =
        blz_make_integer_op(s, BLZ_OP_WRAPPING_ADD, blz_make_stretch(s, starts, 0, lines), numbers);
    blz_array *tiles = blz_make_counting(s, blz_divide_up(entries + lines, BLZ_TILE_WORK) + 1);
    blz_array *bounds = blz_make_with_integer(s, BLZ_OP_WRAPPING_MULTIPLY, tiles, BLZ_TILE_WORK);

    return blz_make_positions(s, blz_make_search(s, work_before, bounds, false));
}

/* Cuts at every multiple of the longest length. Gives the pieces' starts, and each line's first. */
static blz_array *make_pieces(blz_scope *s, blz_array *starts, int64_t entries,
                              blz_array **first_pieces)
{
    const int64_t cut_count = (entries - 1) / BLZ_LONGEST_LINE;
    blz_array *longest = blz_make_integer(s, BLZ_LONGEST_LINE);
    blz_array *cuts =
        blz_make_linear(s, blz_make_counting(s, cut_count), BLZ_LONGEST_LINE, longest);
    blz_array *all = blz_make_stacked(s, starts, blz_make_cast(s, cuts, starts->type));
    blz_array *cuts_before = blz_make_integer_op(s, BLZ_OP_QUOTIENT, starts, longest);

    cuts_before = blz_make_with_integer(s, BLZ_OP_MIN, cuts_before, cut_count);
    *first_pieces = blz_make_integer_op(s, BLZ_OP_WRAPPING_ADD, cuts_before,
                                        blz_make_counting(s, starts->numel));
    *first_pieces = blz_make_cast(s, *first_pieces, blz_place_type(blz_count_of(all)));
    return blz_make_picked(s, all, blz_make_sort_order(s, all, 0, false));
}

static blz_array *make_plan(blz_scope *s, blz_array *starts, int64_t entries)
{
    const int mark = s->count;
    blz_array *next = NULL;

    if (has_long_lines(s, starts, entries)) {
        blz_array *first_pieces;
        starts = make_pieces(s, starts, entries, &first_pieces);
        if (blz_store_only(s, mark, 2, (blz_array *[]){starts, first_pieces}))
            next = make_plan(s, first_pieces, starts->numel - 1);
    }
    if (s->status != BLZ_OK)
        return NULL;

    const int tiles_mark = s->count;
    blz_array *tiles = make_tiles(s, starts, entries);
    blz_store_only(s, tiles_mark, 2, (blz_array *[]){starts, tiles});
    return blz_make_bundle(s, &(blz_composite){BLZ_SPARSE_FORM, {starts, tiles, next}}, 0);
}

/* `lines` is NULL for plain sums of x. */
static blz_array *make_planned_sums(blz_scope *s, const blz_array *plan, const blz_lines *lines,
                                    blz_array *x)
{
    for (; plan && s->status == BLZ_OK; plan = blz_part(plan, PLAN_NEXT), lines = NULL) {
        blz_array *starts = blz_part(plan, PLAN_STARTS);
        blz_array *tiles = blz_part(plan, PLAN_TILES);
        const struct blz_line_sum_arguments sizes = {.lines = starts->numel - 1,
                                                     .tiles = tiles->numel - 1,
                                                     .length = x->dims[0],
                                                     .columns = x->dims[1]};
        const blz_invocation sums = {.procedure = &blz_line_sums,
                                     .detail = &sizes,
                                     .detail_size = sizeof sizes,
                                     .inputs = {starts, tiles, x, lines ? lines->places : NULL,
                                                lines ? lines->values : NULL}};
        blz_shape shape;

        blz_scope_check(s, blz_shape_make(2, (int64_t[]){sizes.lines, sizes.columns}, &shape));
        x = blz_make_invocation(s, &sums, x->type, &shape);
    }
    return s->status == BLZ_OK ? x : NULL;
}

blz_array *blz_make_stretch_sums(blz_scope *s, blz_array *starts, blz_array *x)
{
    return make_planned_sums(s, make_plan(s, starts, blz_count_of(x)), NULL, x);
}

static blz_array *make_line_sums(blz_scope *s, const blz_lines *lines, bool weighted, blz_array *x)
{
    blz_array *pattern = blz_part(lines->form, BLZ_FORM_PATTERN);
    blz_shape shape;

    if (s->status != BLZ_OK ||
        !blz_scope_check(s, blz_shape_make(2, (int64_t[]){lines->count, x->dims[1]}, &shape)))
        return NULL;
    if (lines->values->numel == 0 || x->numel == 0)
        return blz_make_filled(s, x->type, &shape, 0);
    if (!blz_part(pattern, BLZ_PATTERN_PLAN))
        blz_remember(pattern, BLZ_PATTERN_PLAN, make_plan(s, lines->starts, lines->values->numel));
    return make_planned_sums(s, blz_part(pattern, BLZ_PATTERN_PLAN), weighted ? lines : NULL, x);
}

blz_array *blz_make_line_products(blz_scope *s, const blz_lines *lines, blz_array *x)
{
    return make_line_sums(s, lines, true, x);
}

static blz_array *make_sum(blz_scope *s, blz_array *a, int dimension)
{
    if (dimension != 0 && dimension != 1)
        return blz_scope_fail(s, BLZ_ERR_ARGUMENT, "sum: the dimension must be 0 or 1, not %d",
                              dimension);

    const blz_lines lines = blz_lines_by(s, a, dimension == 0 ? BLZ_BY_COLUMNS : BLZ_BY_ROWS);
    blz_array *terms = blz_make_cast(s, lines.values, blz_is_float(a->type) ? a->type : BLZ_DOUBLE);
    blz_shape shape = {2, {lines.count, lines.count}};

    shape.dims[dimension] = 1;
    return blz_make_reshape(s, make_line_sums(s, &lines, false, terms), &shape);
}

blz_status blz_sparse_sum(blz_array *a, int dimension, blz_array **out)
{
    blz_scope s;
    const bool open = blz_scope_open_on_sparse(&s, "sum", 1, &a);

    return blz_scope_close(&s, open ? make_sum(&s, a, dimension) : NULL, out);
}
