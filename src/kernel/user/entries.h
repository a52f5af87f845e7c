/* The kernels in a user's code, and which of them is meant. */
#ifndef BLZ_KERNEL_USER_ENTRIES_H
#define BLZ_KERNEL_USER_ENTRIES_H

#include "kernel/user/prototype.h"

/* `symbols` are the names that the compiler gave, with anything but letters between them. `wanted`
 * may be NULL. A whole name, mangled or not, comes before a part of one. Free the result. */
blz_status blz_choose_entry(const char *symbols, const char *wanted, char **out);

/* A C++ name as its source would have it, to be freed; NULL if it is not mangled. */
char *blz_demangle(const char *symbol);
/* What is inside the last parentheses of a span. */
blz_c_span blz_last_parentheses(blz_c_span span);

#endif
