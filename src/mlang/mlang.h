/* M's functions on device arrays, for any host. An adapter describes the host's values, calls a
 * function of the table, and converts the results. This is no public interface: adapters are built
 * with the library. */
#ifndef BLZ_MLANG_MLANG_H
#define BLZ_MLANG_MLANG_H

#include "blazer/core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    BLZ_M_OTHER,  /* nothing that a device function takes: an object, a table */
    BLZ_M_DEVICE, /* `array`, which may be sparse */
    BLZ_M_HOST,   /* `type`, `dims` and `data` */
    BLZ_M_RANGE,  /* a row of whole doubles: `dims`, `start` and `step` */
    BLZ_M_TEXT,   /* a row of characters: `dims`, and `data` ending in NUL. A colon is ":". */
    BLZ_M_STRUCT, /* 1x1: `field_count` and `fields` */
    BLZ_M_CELL,   /* `dims`, and an item of `fields` for each element */
    BLZ_M_HANDLE, /* `data` is the function's name, and NULL for an anonymous one */
    BLZ_M_SPARSE  /* on the host: `type`, `dims`, and a blz_m_columns as `data` */
} blz_m_kind;

/* Compressed columns, counted from 0. Complex values are interleaved. */
typedef struct {
    const int64_t *starts; /* one for each column, and then the number of values */
    const int64_t *rows;
    const void *values;
} blz_m_columns;

typedef struct blz_m_value {
    blz_m_kind kind;
    blz_array *array;
    blz_type type; /* this, `rank` and `dims` are set for a device array too */
    int rank;
    const int64_t *dims;
    const void *data;
    int64_t start, step;
    int field_count;
    bool is_sparse;
    const struct blz_m_value *fields;
    const char *name; /* of a field; else the class of a cell, a handle or BLZ_M_OTHER */
} blz_m_value;

/* When a host must call a function. */
typedef enum {
    BLZ_M_METHOD,      /* for a device argument */
    BLZ_M_CONSTRUCTOR, /* for that, for the text 'gpuArray', and as gpuArray.name */
    BLZ_M_OWN,         /* always: the host has no function of this name */
    BLZ_M_SYNTAX       /* for indexing; the name is no function's */
} blz_m_dispatch;

typedef struct blz_m_call blz_m_call;

typedef struct {
    const char *name;
    void (*run)(blz_m_call *call);
    blz_m_dispatch dispatch;
    int least_arguments, most_arguments; /* -1 for any number */
    int most_results;
    int data_arguments; /* a device array after these is a parameter; 0 if all are data */
    int variant;        /* for functions that share `run` */
    const char *help;   /* its forms, one a line; then an empty line and any description */
} blz_m_function;

/* How a call that did not fail ends. */
typedef enum {
    BLZ_M_DONE,    /* with its results */
    BLZ_M_ON_HOST, /* the host runs its own function on the gathered arguments */
    BLZ_M_FALLBACK /* likewise, and uploads the results; the user has been warned */
} blz_m_outcome;

enum { BLZ_M_MAX_RESULTS = BLZ_MAX_DIMS };

/* Zero it, and set the first group. */
struct blz_m_call {
    const blz_m_function *function;
    const blz_m_value *args;
    int count;
    int wanted;                    /* results; nargout */
    bool is_static;                /* written as gpuArray.name(...) */
    const struct blz_m_host *host; /* tells of functions among the arguments; see host.h */

    blz_m_outcome outcome;
    blz_m_value results[BLZ_M_MAX_RESULTS]; /* the call's own, until it is ended */
    int result_count;

    blz_status status;
    blz_device *device;
    struct blz_m_temporary *temporaries;
    int temporary_count, temporary_capacity;
};

BLZ_API int blz_m_function_count(void);
BLZ_API const blz_m_function *blz_m_function_at(int index);
/* The title of its group; NULL for a function that only the host has. */
BLZ_API const char *blz_m_group_at(int index);
/* NULL if there is none. */
BLZ_API const blz_m_function *blz_m_find(const char *name);

/* A row that is not on the device is a fallback, or else the host's without a warning. */
BLZ_API bool blz_m_is_on_device(const blz_m_function *function);
BLZ_API bool blz_m_is_fallback(const blz_m_function *function);
/* A fallback for a function of the host's that is in no list. The name must outlive every call. */
BLZ_API blz_m_function blz_m_fallback_row(const char *name);

BLZ_API blz_m_value blz_m_device_value(blz_array *array);
BLZ_API blz_status blz_m_run(blz_m_call *call);
/* Due after every blz_m_run, whatever its status. */
BLZ_API void blz_m_end(blz_m_call *call);

/* MATLAB's identifier where programs catch one, and otherwise Blazer's own. */
BLZ_API const char *blz_m_error_identifier(blz_status status);

#ifdef __cplusplus
}
#endif

#endif
