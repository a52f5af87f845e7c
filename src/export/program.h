/* A function as kernels and the arrays between them.
 *
 *   trace.c       runs the function on stand-ins of given sizes, and plans its kernels
 *   sizes.c       compares traces at several sizes, to find which sizes can be arguments
 *   statements.c  writes a routine as statements
 *   kernels.c     writes the kernels around those, and their launches
 *   sources.c     writes the files
 *
 * Each number that could depend on a size is a quantity. Traces with one structure differ only in
 * their quantities. */
#ifndef BLZ_EXPORT_PROGRAM_H
#define BLZ_EXPORT_PROGRAM_H

#include "blazer/interop.h"
#include "export/formula.h"
#include "graph/shape.h"

enum { BLZ_MAX_EXPORT_INPUTS = 32, BLZ_MAX_EXPORT_OUTPUTS = 16 };

typedef enum { BLZ_ROLE_INPUT, BLZ_ROLE_OUTPUT, BLZ_ROLE_TEMPORARY, BLZ_ROLE_CONSTANT } blz_role;

typedef struct {
    blz_role role;
    int number; /* among those of its role, from 1 */
    blz_type type;
    int rank;
    int numel;     /* the place of this quantity; those of the dimensions follow */
    bool by_value; /* a real scalar input */
    void *values;  /* of a constant */
} blz_export_array;

typedef struct {
    blz_kernel *kernel;
    int inputs[BLZ_MAX_INPUTS], outputs[BLZ_MAX_OUTPUTS]; /* places among the arrays */
    int extents, parameters;                              /* the places of their first quantities */
    int forms; /* likewise: each has an offset, then a stride for each axis */
} blz_export_stage;

typedef struct {
    blz_export_array *arrays; /* the inputs, the outputs, then the rest */
    blz_export_stage *stages;
    blz_parameter *quantities;
    int array_count, stage_count, quantity_count;
    int array_capacity, quantity_capacity;
    blz_digest structure;
} blz_trace;

/* Either way the trace must be freed. */
blz_status blz_trace_function(const blz_export_request *request, const blz_shape *shapes,
                              blz_trace *out);
void blz_trace_free(blz_trace *trace);

/* Whether a load's position can leave its array, as it may where its value is thrown away. */
static inline bool blz_load_strays(const blz_kernel *kernel, const blz_instruction *load)
{
    return load->args[0] != BLZ_NO_VALUE ||
           !blz_form_fits(&kernel->forms[load->form], &kernel->grid,
                          kernel->inputs[load->slot].numel);
}

typedef struct {
    blz_trace trace;
    blz_formula *formulas; /* one for each quantity */
    int size_count;        /* that are free */
    int64_t least[BLZ_MAX_FREE_SIZES];
} blz_export_program;

/* Either way the program must be freed. */
blz_status blz_find_program(const blz_export_request *request, const blz_shape *examples,
                            blz_export_program *out);
void blz_export_program_free(blz_export_program *program);

#endif
