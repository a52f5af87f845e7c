/* DLPack's types, and Blazer's in its terms. Headers before version 1.0 lack some, which are then
 * declared here. */
#ifndef BLZ_OPS_EXCHANGE_DLPACK_H
#define BLZ_OPS_EXCHANGE_DLPACK_H

#include "blazer/interop.h"
#include "kernel/type.h"

#include <dlpack/dlpack.h>

enum { BLZ_DLPACK_MAJOR = 1, BLZ_DLPACK_BOOL = 6 };
enum { BLZ_DLPACK_READ_ONLY = 1, BLZ_DLPACK_IS_COPIED = 2 };

#ifndef DLPACK_MAJOR_VERSION
typedef struct DLManagedTensorVersioned {
    struct {
        uint32_t major, minor;
    } version;
    void *manager_ctx;
    void (*deleter)(struct DLManagedTensorVersioned *self);
    uint64_t flags;
    DLTensor dl_tensor;
} DLManagedTensorVersioned;
#endif

static inline DLDataType blz_dlpack_type(blz_type type)
{
    uint8_t code = blz_is_signed_integer(type) ? kDLInt : kDLUInt;

    if (type == BLZ_LOGICAL)
        code = BLZ_DLPACK_BOOL;
    else if (blz_is_float(type))
        code = blz_is_complex(type) ? kDLComplex : kDLFloat;
    return (DLDataType){code, (uint8_t)(8 * blz_type_size(type)), 1};
}

/* Either kind of tensor; the other pointer is NULL. */
typedef struct {
    DLManagedTensor *plain;
    DLManagedTensorVersioned *versioned;
} blz_managed_tensor;

/* Calls its deleter. Fails for one that an array has taken. */
blz_status blz_delete_tensor(blz_managed_tensor tensor);

#endif
