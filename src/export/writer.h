/* What the files that write source share. Running out of memory is noted in the texts. */
#ifndef BLZ_EXPORT_WRITER_H
#define BLZ_EXPORT_WRITER_H

#include "export/program.h"
#include "kernel/cause.h"
#include "kernel/emitter.h"

typedef enum { BLZ_PLAIN_C, BLZ_CUDA_C, BLZ_OPENCL_C } blz_language_id;

typedef struct {
    blz_language_id id;
    const char *name;
    const char *kernel, *function;  /* what comes before a kernel's name, and a function's type */
    const char *global, *unaliased; /* what comes before a pointer's type, and its name */
    const char *thread;             /* its number; NULL where a kernel is loops */
    const char *queue;              /* the launcher's first parameter, or NULL */
    const char *launcher_file, *device_header, *makefile;
} blz_language;

typedef struct {
    const blz_export_program *program;
    const blz_language *language;
    blz_text kernels;
    blz_text allocations, launches; /* statements of the launcher */
    int causes[BLZ_CAUSE_COUNT];    /* of the faults, which count from 1 */
    int cause_count;
} blz_writer;

/* How tightly an expression holds together, loosest first. */
typedef enum {
    BLZ_BINDS_LOOSELY,
    BLZ_BINDS_AS_COMPARISON,
    BLZ_BINDS_AS_SUM,
    BLZ_BINDS_AS_PRODUCT,
    BLZ_BINDS_AS_PREFIX,
    BLZ_BINDS_AS_NAME
} blz_binding_strength;

/* words.c */
blz_phrase blz_size_name(const blz_export_program *program, int size);
blz_phrase blz_array_name(const blz_export_array *array);
blz_phrase blz_coordinate_name(const blz_grid *grid, int axis);
/* In decimal, with as few digits as give the number back. */
blz_phrase blz_decimal_literal(blz_type type, blz_number number);
bool blz_quantity_is(const blz_export_program *program, int place, int64_t value);
/* An int64 quantity, in parentheses if it binds less tightly than is needed. */
void blz_write_count(blz_text *text, const blz_export_program *program, int place,
                     blz_binding_strength needed);
/* The size of an array in bytes. */
void blz_write_bytes(blz_text *text, const blz_export_program *program,
                     const blz_export_array *array);

bool blz_mentions(const blz_text *text, const char *word);
/* "" for a text that is empty or has failed. */
const char *blz_text_so_far(const blz_text *text);
/* Adds `part` to `text`, and frees it. */
void blz_text_take(blz_text *text, blz_text *part);
/* Starts a line at the text's depth. */
void blz_start_line(blz_text *text);
/* Adds an item to the list that the text's last line has open, on a new line if need be. */
void blz_add_item(blz_text *text, const char *item);

/* statements.c. The body ends by setting the members of `element`, and the combine routine those
 * of `both`. */
void blz_write_routine(blz_writer *w, blz_text *text, const blz_export_stage *stage,
                       blz_routine_id id);

/* kernels.c */
void blz_write_stage(blz_writer *w, int index);

/* sources.c */
enum { BLZ_MAX_SOURCE_FILES = 7 };

typedef struct {
    int count;
    struct {
        const char *name;
        blz_text text;
    } files[BLZ_MAX_SOURCE_FILES];
} blz_sources;

/* NULL for an unknown name. */
const blz_language *blz_find_language(const char *name);
void blz_write_sources(blz_sources *sources, const blz_export_program *program,
                       const blz_language *language);

/* launcher.c */
/* The arrays and the sizes, in lines that start with `margin`. */
void blz_write_summary(blz_text *text, const blz_export_program *program, const char *margin);
void blz_write_prototype(const blz_writer *w, blz_text *text);
void blz_write_launcher(blz_writer *w, blz_text *text);
void blz_write_main(const blz_writer *w, blz_text *text);

#endif
