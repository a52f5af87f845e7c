/* matio's entry points, bound at run time. Its log is global, so one thread at a time uses it. */
#ifndef BLZ_LIBRARY_FILES_MATIO_H
#define BLZ_LIBRARY_FILES_MATIO_H

#include "blazer/core.h"

#include <matio.h>
#include <zlib.h>

/* The last three are zlib's, which matio brings with it. */
#define BLZ_MATIO_FUNCTIONS(X)                                                                     \
    X(Mat_LogInitFunc)                                                                             \
    X(Mat_LogClose)                                                                                \
    X(Mat_CreateVer)                                                                               \
    X(Mat_Open)                                                                                    \
    X(Mat_Close)                                                                                   \
    X(Mat_SizeOf)                                                                                  \
    X(Mat_VarCreate)                                                                               \
    X(Mat_VarWrite)                                                                                \
    X(Mat_VarReadNextInfo)                                                                         \
    X(Mat_VarReadDataAll)                                                                          \
    X(Mat_VarFree)                                                                                 \
    X(inflateInit_)                                                                                \
    X(inflate)                                                                                     \
    X(inflateEnd)

#define BLZ_MATIO_POINTER(name) __typeof__(name) *(name);
typedef struct {
    BLZ_MATIO_FUNCTIONS(BLZ_MATIO_POINTER)
} blz_matio_functions;

extern blz_matio_functions blz_matio;

/* Between these two, what matio and HDF5 would print is kept instead. */
blz_status blz_matio_enter(void);
void blz_matio_leave(void);
/* The latest error that they have logged since the last call of this; NULL if there is none. */
const char *blz_matio_take_complaint(void);

typedef struct {
    enum matio_classes class_type;
    enum matio_types data_type;
} blz_matio_type;

/* Of a real type. A logical is a uint8 with a flag. */
blz_matio_type blz_matio_type_of(blz_type type);

#endif
