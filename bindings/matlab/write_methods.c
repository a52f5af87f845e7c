/* Run by the build, in the folder that holds the written M files: adds a file for each function of
 * the table. A file that is there already is kept. The argument is the class's source file. */
#include "host_functions.h"
#include "mlang/mlang.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_LETTERS = 512 };

static const char class_file[] = "@gpuArray/gpuArray.m";
static const char marker[] = "  % The build puts the table's constructors here.\n";

static void require(bool holds, const char *path)
{
    if (holds)
        return;
    perror(path);
    exit(EXIT_FAILURE);
}

static bool is_listed(const char *const *names, const char *name)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names;
}

static void write_help(FILE *file, const char *indent, const char *help)
{
    for (const char *line = help; line && *line;) {
        const size_t length = strcspn(line, "\n");
        fprintf(file, "%s%%%s%.*s\n", indent, length > 0 ? " " : "", (int)length, line);
        line += length + (line[length] == '\n');
    }
}

/* `folder` is empty, or ends in a slash. */
static void write_function(const char *folder, const char *name, const char *help, const char *body)
{
    char path[MOST_LETTERS];

    snprintf(path, sizeof path, "%s%s.m", folder, name);
    FILE *file = fopen(path, "wx");
    if (!file && errno == EEXIST)
        return;
    require(file, path);
    fprintf(file, "function varargout = %s (varargin)\n", name);
    write_help(file, "  ", help);
    fprintf(file, "  %s\nend\n", body);
    require(fclose(file) == 0, path);
}

static void write_call(const char *folder, const char *name, const blz_m_function *function)
{
    char body[MOST_LETTERS];

    snprintf(body, sizeof body, "[varargout{1:nargout}] = blazer_call ('%s', varargin{:});",
             function->name);
    write_function(folder, name, function->help, body);
}

static void write_method(const blz_m_function *function)
{
    write_call("@gpuArray/", function->name, function);
}

static void write_quiet_method(const char *name)
{
    char body[MOST_LETTERS];

    snprintf(body, sizeof body, "varargout = blazer_on_host ('%s', nargout, true, varargin{:});",
             name);
    write_function("@gpuArray/", name, NULL, body);
}

/* a.b.name lies in +a/+b. */
static void write_plain_function(const blz_m_function *function)
{
    char folder[MOST_LETTERS] = "";
    const char *name = function->name;

    for (const char *dot = strchr(name, '.'); dot; dot = strchr(name, '.')) {
        const size_t used = strlen(folder);
        snprintf(folder + used, sizeof folder - used, "+%.*s/", (int)(dot - name), name);
        require(mkdir(folder, 0777) == 0 || errno == EEXIST, folder);
        name = dot + 1;
    }
    write_call(folder, name, function);
}

static void write_row(const blz_m_function *function)
{
    const bool is_internal = !isalpha((unsigned char)function->name[0]);

    if (is_internal || strcmp(function->name, "gpuArray") == 0)
        return;
    if (function->dispatch == BLZ_M_OWN && !is_listed(base_names, function->name))
        write_plain_function(function);
    else if (!blz_m_is_on_device(function) && !blz_m_is_fallback(function))
        write_quiet_method(function->name);
    else if (function->dispatch == BLZ_M_OWN || function->dispatch == BLZ_M_METHOD)
        write_method(function);
}

/* MATLAB calls these for zeros (..., 'gpuArray') and for zeros (..., 'like', G). */
static void write_constructor(FILE *file, const blz_m_function *function)
{
    const char *name = function->name;

    fprintf(file, "\n  methods (Static)\n    function G = %s (varargin)\n", name);
    write_help(file, "      ", function->help);
    fprintf(file, "      G = blazer_call ('gpuArray.%s', varargin{:});\n    end\n  end\n", name);
    if (!strstr(function->help, "'like'"))
        return;
    fprintf(file,
            "\n  methods (Hidden)\n    function G = %sLike (prototype, varargin)\n"
            "      G = blazer_call ('%s', varargin{:}, 'like', prototype);\n    end\n  end\n",
            name, name);
}

static void write_class(const char *source_path)
{
    FILE *source = fopen(source_path, "r");
    char line[MOST_LETTERS];

    require(source, source_path);
    FILE *file = fopen(class_file, "w");
    require(file, class_file);
    while (fgets(line, sizeof line, source)) {
        fputs(line, file);
        for (int i = 0; strcmp(line, marker) == 0 && blz_m_function_at(i); i++) {
            if (blz_m_function_at(i)->dispatch == BLZ_M_CONSTRUCTOR)
                write_constructor(file, blz_m_function_at(i));
        }
    }
    require(fclose(source) == 0 && fclose(file) == 0, class_file);
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("usage: write_methods CLASS_FILE\n", stderr);
        return EXIT_FAILURE;
    }

    write_class(arguments[1]);
    for (int i = 0; blz_m_function_at(i); i++)
        write_row(blz_m_function_at(i));
    for (const char *const *name = quiet_names; *name; name++) {
        if (!blz_m_find(*name))
            write_quiet_method(*name);
    }
    for (const char *const *name = announced_names; *name; name++) {
        const blz_m_function fallback = blz_m_fallback_row(*name);
        if (!blz_m_find(*name))
            write_method(&fallback);
    }
    return EXIT_SUCCESS;
}
