/* Questions to the host. A compiled function keeps its questions and a digest of each answer, and
 * serves again whenever the host gives the same answers. */
#ifndef BLZ_MLANG_COMPILER_INQUIRY_H
#define BLZ_MLANG_COMPILER_INQUIRY_H

#include "base/hash.h"
#include "mlang/compiler/workspace.h"
#include "mlang/host.h"

typedef enum { BLZ_ASK_FIRST_ARGUMENT, BLZ_ASK_VARIABLE, BLZ_ASK_FUNCTION } blz_question_kind;

typedef struct {
    blz_question_kind kind;
    int owner; /* an earlier question */
    const char *name;
    blz_digest answer; /* of all but the values of numbers */
} blz_question;

typedef struct {
    int number;          /* the host's; negative if there is no such name */
    blz_m_value value;   /* BLZ_M_HANDLE for any function */
    blz_m_source source; /* a file has been read into its text */
    size_t text_size;
} blz_answer;

typedef struct {
    blz_workspace *workspace;
    const blz_m_host *host;
    blz_question *questions;
    blz_answer *answers;
    int count;
} blz_inquiry;

/* Gives the question's place. One that was asked before is not asked again. */
int blz_inquire(blz_inquiry *inquiry, blz_question_kind kind, int owner, const char *name);

#endif
