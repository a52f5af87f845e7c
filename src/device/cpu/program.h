/* A kernel as the CPU runs it: for each instruction a loop, and a register that holds a tile. */
#ifndef BLZ_DEVICE_CPU_PROGRAM_H
#define BLZ_DEVICE_CPU_PROGRAM_H

#include "device/cpu/loops.h"
#include "kernel/ir.h"

enum {
    BLZ_TILE = 1024, /* elements */
    /* The odd cache line keeps registers from falling on the same cache sets. */
    BLZ_REGISTER_BYTES = BLZ_TILE * 8 + 64
};

/* Only a loop's cell has more than its own. A loop's own says where each lane came from. */
typedef enum {
    BLZ_OWN_REGISTER,
    BLZ_OTHER_REGISTER,
    BLZ_RESULT_REGISTER,
    BLZ_MOST_REGISTERS
} blz_cpu_role;

/* A value that a loop uses from outside. */
typedef struct {
    blz_value value;
    int reg;   /* for the loop's copy */
    int shelf; /* among the routine's values, for the original meanwhile */
} blz_cpu_import;

typedef struct {
    blz_cpu_op op;
    int regs[BLZ_MOST_REGISTERS];
    blz_cpu_import *imports;
    int import_count;
} blz_cpu_step;

typedef struct {
    blz_cpu_step *steps[BLZ_ROUTINE_COUNT];
    int register_count;
    int longest_routine; /* with its shelves */
    /* Whether the combine routine is done with an accumulator by the time it has the new value. */
    bool updates_in_place[BLZ_MAX_ACCUMULATORS];
} blz_cpu_program;

/* The program is one allocation, to be freed with free(). */
blz_status blz_cpu_translate(const blz_kernel *kernel, void **out);

#endif
