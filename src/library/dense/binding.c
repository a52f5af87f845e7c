#include "library/dense/binding.h"

#include "base/library.h"

#include <stdio.h>
#include <string.h>

void blz_bind_function(blz_loading *loading, void *library, const char *title, const char *name,
                       void *pointer)
{
    if (loading->failure[0])
        return;
    if (!library)
        snprintf(loading->failure, sizeof loading->failure, "%s was not found", title);
    else if (!blz_library_bind(library, name, pointer))
        snprintf(loading->failure, sizeof loading->failure, "%s lacks %s", title, name);
}

void blz_bind_routines(blz_loading *loading, void *library, const char *title, const char *letters,
                       const blz_typed_routine *routines, int count)
{
    for (const blz_typed_routine *routine = routines; routine < routines + count; routine++) {
        for (blz_type type = BLZ_DOUBLE; blz_is_float(type); type++) {
            const char *pattern = blz_is_complex(type) ? routine->complex_name : routine->real_name;
            char name[64];

            if (!pattern)
                continue;
            snprintf(name, sizeof name, "%s", pattern);
            name[strcspn(name, "?")] = letters[type];
            blz_bind_function(loading, library, title, name, (void **)routine->pointers + type);
        }
    }
}

blz_status blz_loading_status(const blz_loading *loading)
{
    return loading->failure[0] ? blz_fail(BLZ_ERR_UNSUPPORTED, "%s", loading->failure) : BLZ_OK;
}

const void *blz_zero_of(blz_type type)
{
    static const _Alignas(16) double doubles[2];
    static const _Alignas(16) float singles[2];

    return blz_real_type(type) == BLZ_SINGLE ? (const void *)singles : doubles;
}

const void *blz_one_of(blz_type type)
{
    static const _Alignas(16) double doubles[] = {1, 0};
    static const _Alignas(16) float singles[] = {1, 0};

    return blz_real_type(type) == BLZ_SINGLE ? (const void *)singles : doubles;
}
