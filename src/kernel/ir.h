/* The kernel IR: code over real scalars, run at every point of a grid of axes.
 *
 * A kernel's structure (its instructions) decides which program runs. Its extents, forms and
 * parameters are arguments, so sizes and scalars may change without a compile. */
#ifndef BLZ_KERNEL_IR_H
#define BLZ_KERNEL_IR_H

#include "base/hash.h"
#include "kernel/op.h"

enum {
    BLZ_MAX_AXES = 8,
    BLZ_MAX_INSTRUCTIONS = 2048, /* in each routine */
    BLZ_MAX_FORMS = 128,
    BLZ_MAX_PARAMETERS = 256,
    BLZ_MAX_INPUTS = 48,
    BLZ_MAX_OUTPUTS = 24,
    BLZ_MAX_ACCUMULATORS = 12,
    BLZ_MAX_ARGUMENT_BYTES = 4096
};

/* The values that a generator yields at once; see scalar/random.h. */
enum { BLZ_RANDOM_GROUP = 4 };

/* The passes that a user's loop is taken to make, wherever a cost is needed. */
enum { BLZ_GUESSED_TURNS = 64 };

/* An instruction's place in its routine. */
typedef int16_t blz_value;
#define BLZ_NO_VALUE ((blz_value)-1)

/* A position that is affine in the grid's coordinates. */
typedef struct {
    int64_t offset;
    int64_t strides[BLZ_MAX_AXES];
} blz_form;

typedef enum {
    BLZ_IR_CONSTANT,  /* `number` */
    BLZ_IR_PARAMETER, /* parameter `slot` */
    BLZ_IR_POSITION,  /* `form` */
    BLZ_IR_WITHIN,    /* 0 <= `form` < parameter `slot` */
    /* `part` of input `slot` at `form`, plus args[0] if there is one. A position outside the input
     * reads some element inside it: only lanes whose result is thrown away have those. */
    BLZ_IR_LOAD,
    /* At the same position of generator `op`, distribution `part`. Parameters `slot` and `slot` + 1
     * are the seed and the group at which positions start. */
    BLZ_IR_RANDOM,
    BLZ_IR_APPLY,   /* `op` of args */
    BLZ_IR_CONVERT, /* C's cast of args[0], which must be in range */
    BLZ_IR_BITS,    /* a double's bits as uint64 */
    /* args[0]. Where args[1] is true, the outputs in the set `number` have the fault `op`. */
    BLZ_IR_CHECK,
    /* Accumulator `slot`. In the combine routine, `part` 0 and 1 are the two states to merge. */
    BLZ_IR_STATE,

    /* The rest come from users' functions. A guard or a loop has the place of its end in `slot`.
     *
     * The code up to a guard's end matters only where args[0] is true. Elsewhere it may run, or
     * else give zero for all its values. */
    BLZ_IR_GUARD,
    BLZ_IR_END_GUARD,
    /* A variable of the loop that follows, at first args[0]. Only cells are used after a loop. */
    BLZ_IR_CELL,
    /* Entered where args[0] is true. The outputs in the set `number` depend on it. What is inside
     * does not know its point of the grid: any form there is zero. */
    BLZ_IR_LOOP,
    /* The cell args[0] becomes args[1] at the end of the pass. Nothing but these lies between
     * the first and that end. */
    BLZ_IR_NEXT,
    BLZ_IR_REPEAT /* ends a loop's pass; there is another where args[0] is true */
} blz_instruction_kind;

/* Free of padding, so that it can be hashed and compared as bytes. */
typedef struct {
    uint8_t kind, type;
    int16_t op, part, slot, form;
    blz_value args[3];
    blz_number number;
} blz_instruction;

typedef enum {
    BLZ_BODY,     /* at every point */
    BLZ_COMBINE,  /* merges two sets of accumulators; associative and commutative */
    BLZ_EPILOGUE, /* at every point of the kept axes, after the reduction */
    BLZ_ROUTINE_COUNT
} blz_routine_id;

typedef struct {
    blz_instruction *code;
    int count;
} blz_routine;

typedef struct {
    blz_type type;
    blz_number number;
} blz_parameter;

typedef struct {
    blz_type type;
    int64_t numel;
    uint32_t feeds; /* the set of outputs that depend on it */
} blz_input;

typedef struct {
    int16_t type, routine, form;
    blz_value parts[2];
} blz_output;

typedef struct {
    blz_number identity;
    int16_t type;
    int16_t leader;     /* the first of the accumulators that are combined together */
    blz_value element;  /* in the body */
    blz_value combined; /* in the combine routine */
} blz_accumulator;

/* Axes run fastest first; those from `reduced_begin` up to `reduced_end` are reduced. A reduction
 * with several splits yields that many partial results for each kept point, and has no epilogue
 * but their stores: partial s goes to the output's form plus s times the number of kept points. */
typedef struct {
    int count, reduced_begin, reduced_end;
    int64_t extents[BLZ_MAX_AXES];
    int64_t splits;
} blz_grid;

typedef struct {
    blz_grid grid;
    blz_type index_type; /* int32 or int64 */
    blz_routine routines[BLZ_ROUTINE_COUNT];
    blz_form *forms;
    blz_parameter *parameters;
    blz_input *inputs;
    blz_output *outputs;
    blz_accumulator *accumulators;
    int form_count, parameter_count, input_count, output_count, accumulator_count;
    uint32_t checked; /* the set of outputs that a check can flag */
    int cost;         /* of one point of the body */
    bool uses_double, has_loops;
    blz_digest structure;
} blz_kernel;

static inline bool blz_axis_is_reduced(const blz_grid *grid, int axis)
{
    return axis >= grid->reduced_begin && axis < grid->reduced_end;
}

static inline bool blz_grid_reduces(const blz_grid *grid)
{
    return grid->reduced_end > grid->reduced_begin;
}

/* The number of points of the reduced axes, or of the kept ones. */
int64_t blz_grid_points(const blz_grid *grid, bool reduced);
/* The number of points of the kept axes that run faster than the reduced ones. */
int64_t blz_grid_inner(const blz_grid *grid);
/* Whether the form stays from 0 to below `numel` all over the grid. */
bool blz_form_fits(const blz_form *form, const blz_grid *grid, int64_t numel);

#endif
