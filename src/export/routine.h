/* A routine that is being written. A value that is used once, close by, is written where it is
 * used; any other gets a statement and a name. */
#ifndef BLZ_EXPORT_ROUTINE_H
#define BLZ_EXPORT_ROUTINE_H

#include "export/writer.h"

typedef struct {
    int stands_for; /* itself; or the value that a check or a cell's update only passes on */
    int block;      /* counts the guards' and loops' starts and ends before it */
    int uses, last_use;
    bool is_inline;
    int name; /* from 1, once it is declared */
} blz_written_value;

typedef struct {
    const blz_export_program *program;
    const blz_export_stage *stage;
    const blz_instruction *code;
    int count;
    blz_written_value values[BLZ_MAX_INSTRUCTIONS + 1]; /* and one for the routine's end */
} blz_written_routine;

/* How often an instruction's expression mentions one of its operands. */
int blz_times_mentioned(const blz_written_routine *r, int value, int operand);
/* The instruction's own expression. */
void blz_write_expression(blz_text *text, const blz_written_routine *r, int value);
/* Its name or its expression, in parentheses if that binds less tightly than is needed. */
void blz_write_value(blz_text *text, const blz_written_routine *r, int value,
                     blz_binding_strength needed);
/* An element of one of the program's arrays, at a form. */
void blz_write_element(blz_text *text, const blz_written_routine *r, int array, int form, int part);

#endif
