/* What the bindings of the dense libraries share. A routine is an array of four pointers, indexed
 * by the element type, and takes its scalars and matrices as untyped pointers. */
#ifndef BLZ_LIBRARY_DENSE_BINDING_H
#define BLZ_LIBRARY_DENSE_BINDING_H

#include "base/error.h"
#include "kernel/type.h"

enum { BLZ_FLOAT_TYPES = BLZ_COMPLEX_SINGLE + 1 };

/* A '?' in a name stands for the type's letter. A NULL name leaves those two pointers alone. */
typedef struct {
    const char *real_name, *complex_name;
    void *pointers;
} blz_typed_routine;

/* How a library's one loading went, to be told to every caller. */
typedef struct {
    char failure[256]; /* empty after a success */
} blz_loading;

/* `letters` are "dszc", in either case. `library` is NULL if it was not found. */
void blz_bind_routines(blz_loading *loading, void *library, const char *title, const char *letters,
                       const blz_typed_routine *routines, int count);
void blz_bind_function(blz_loading *loading, void *library, const char *title, const char *name,
                       void *pointer);
blz_status blz_loading_status(const blz_loading *loading);

/* The numbers 0 and 1, in a floating-point type. */
const void *blz_zero_of(blz_type type);
const void *blz_one_of(blz_type type);

/* For the CPU and CUDA, where memory is an address. */
static inline void *blz_element_at(void *memory, blz_type type, int64_t position)
{
    return (char *)memory + position * (int64_t)blz_type_size(type);
}

#endif
