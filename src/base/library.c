#include "base/library.h"

#include "base/error.h"

#include <dlfcn.h>
#include <string.h>

void *blz_library_open(const char *const *names)
{
    for (; *names; names++) {
        void *library = dlopen(*names, RTLD_NOW | RTLD_LOCAL);
        if (library)
            return library;
    }
    return NULL;
}

bool blz_library_has_rival(const char *name, const char *symbol)
{
    return dlsym(RTLD_DEFAULT, symbol) && !dlopen(name, RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD);
}

void *blz_library_open_beside(const char *name, bool has_rival)
{
    return dlopen(name, RTLD_NOW | RTLD_LOCAL | (has_rival ? RTLD_DEEPBIND : 0));
}

bool blz_library_bind(void *library, const char *symbol, void *function)
{
    void *address = dlsym(library, symbol);

    memcpy(function, &address, sizeof address);
    return address != NULL;
}

blz_status blz_library_bind_all(void *library, const char *library_name, const blz_symbol *symbols,
                                int count)
{
    for (int i = 0; i < count; i++) {
        if (!blz_library_bind(library, symbols[i].name, symbols[i].function))
            return blz_fail(BLZ_ERR_NO_DEVICE, "%s is too old: it lacks %s", library_name,
                            symbols[i].name);
    }
    return BLZ_OK;
}
