/* Run by the build in the folder +blazer: writes a file for each blazer.* function of the table,
 * since a package's functions cannot be built in. */
#include "mlang/mlang.h"

#include <stdio.h>
#include <string.h>

static const char prefix[] = "blazer.";

static bool write_function(const blz_m_function *function)
{
    const char *name = function->name + sizeof prefix - 1;
    char path[128];

    snprintf(path, sizeof path, "%s.m", name);
    FILE *file = fopen(path, "w");
    if (!file) {
        perror(path);
        return false;
    }

    fprintf(file, "function varargout = %s (varargin)\n  %% ", name);
    for (const char *letter = function->help; *letter; letter++) {
        fputc(*letter, file);
        if (*letter == '\n')
            fputs("  % ", file);
    }
    fprintf(file, "\n  [varargout{1:nargout}] = __blazer__ (\"%s\", varargin{:});\nend\n",
            function->name);
    return fclose(file) == 0;
}

int main(void)
{
    for (int i = 0; i < blz_m_function_count(); i++) {
        const blz_m_function *function = blz_m_function_at(i);
        if (strncmp(function->name, prefix, sizeof prefix - 1) == 0 && !write_function(function))
            return 1;
    }
    return 0;
}
