#include "device/disk_cache.h"

#include "base/error.h"
#include "base/settings.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXTENSION "kernel"
#define FORMAT "blazer1"

enum { LARGEST_ENTRY = 1 << 28, KEY_DIGITS = 32 };

typedef struct {
    char text[PATH_MAX];
} path;

/* An entry is this header and then the binary. */
typedef struct {
    char format[8];
    blz_digest checksum; /* of the key and the binary */
} entry_header;

static entry_header header_for(blz_digest key, const blz_image *binary)
{
    return (entry_header){FORMAT, blz_digest_add(key, binary->data, binary->size)};
}

static bool fits(int length)
{
    return length > 0 && length < PATH_MAX;
}

static bool name_file(path *out, const char *folder, blz_digest key, const char *extension)
{
    return fits(snprintf(out->text, PATH_MAX, "%s/%016" PRIx64 "%016" PRIx64 ".%s", folder,
                         key.high, key.low, extension));
}

static bool name_folder(path *out)
{
    const char *chosen = blz_setting("BLAZER_CACHE_DIR");
    const char *caches = blz_setting("XDG_CACHE_HOME");
    const char *home = blz_setting("HOME");
    int length = 0;

    if (chosen)
        length = snprintf(out->text, PATH_MAX, "%s", chosen);
    else if (caches)
        length = snprintf(out->text, PATH_MAX, "%s/blazer", caches);
    else if (home)
        length = snprintf(out->text, PATH_MAX, "%s/.cache/blazer", home);
    return fits(length);
}

static bool name_entry(path *out, blz_digest key)
{
    path folder;

    return name_folder(&folder) && name_file(out, folder.text, key, EXTENSION);
}

/* A folder that cannot be made shows when the file cannot be written. */
static void make_folders_above(path file)
{
    for (char *slash = strchr(file.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(file.text, S_IRWXU);
        *slash = '/';
    }
}

/* Readers see the whole file or none of it. */
static bool write_atomically(const path *file, const void *head, size_t head_size, const void *body,
                             size_t body_size)
{
    path draft;

    if (!fits(snprintf(draft.text, PATH_MAX, "%s.XXXXXX", file->text)))
        return false;
    make_folders_above(*file);
    const int descriptor = mkostemp(draft.text, O_CLOEXEC);
    if (descriptor < 0)
        return false;

    bool whole = write(descriptor, head, head_size) == (ssize_t)head_size &&
                 write(descriptor, body, body_size) == (ssize_t)body_size;
    whole = close(descriptor) == 0 && whole;
    if (whole && rename(draft.text, file->text) == 0)
        return true;
    unlink(draft.text);
    return false;
}

void blz_disk_cache_write(blz_digest key, const blz_image *binary)
{
    const entry_header header = header_for(key, binary);
    path file;

    if (name_entry(&file, key))
        write_atomically(&file, &header, sizeof header, binary->data, binary->size);
}

/* An entry is code, so only the user's own files are trusted. */
static bool read_entry(int descriptor, blz_digest key, blz_image *out)
{
    entry_header header;
    struct stat facts;

    if (fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_uid != geteuid() ||
        facts.st_size <= (off_t)sizeof header || facts.st_size > LARGEST_ENTRY)
        return false;

    out->size = (size_t)facts.st_size - sizeof header;
    out->data = malloc(out->size);
    if (!out->data || read(descriptor, &header, sizeof header) != (ssize_t)sizeof header ||
        read(descriptor, out->data, out->size) != (ssize_t)out->size)
        return false;

    const entry_header expected = header_for(key, out);
    return memcmp(&header, &expected, sizeof header) == 0;
}

bool blz_disk_cache_read(blz_digest key, blz_image *out)
{
    path file;

    *out = (blz_image){0};
    const int descriptor =
        name_entry(&file, key) ? open(file.text, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (descriptor < 0)
        return false;

    const bool sound = read_entry(descriptor, key, out);
    close(descriptor);
    if (!sound) {
        free(out->data);
        *out = (blz_image){0};
    }
    return sound;
}

/* An entry's name, or that of a draft which a killed process has left. */
static bool has_entry_name(const char *name)
{
    static const char ending[] = "." EXTENSION;

    if (strspn(name, "0123456789abcdef") != KEY_DIGITS ||
        strncmp(name + KEY_DIGITS, ending, strlen(ending)) != 0)
        return false;

    const char *rest = name + KEY_DIGITS + strlen(ending);
    return rest[0] == '\0' || (rest[0] == '.' && strlen(rest) == strlen(".XXXXXX"));
}

/* The folder may be shared, so a file must also start as an entry does, as far as it goes. */
static bool is_entry(int folder, const char *name, struct stat *facts)
{
    char start[sizeof FORMAT];

    if (!has_entry_name(name) || fstatat(folder, name, facts, AT_SYMLINK_NOFOLLOW) != 0 ||
        !S_ISREG(facts->st_mode) || facts->st_uid != geteuid())
        return false;

    const int descriptor = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (descriptor < 0)
        return false;
    const ssize_t length = read(descriptor, start, sizeof start);
    close(descriptor);
    return length >= 0 && memcmp(start, FORMAT, (size_t)length) == 0;
}

blz_status blz_disk_cache_survey(bool removes, blz_cache_survey *out)
{
    blz_status status = BLZ_OK;
    path name;

    *out = (blz_cache_survey){0};
    if (!name_folder(&name))
        return blz_fail(BLZ_ERR_ARGUMENT, "the kernel cache has no folder; set BLAZER_CACHE_DIR");
    memcpy(out->folder, name.text, strlen(name.text) + 1);

    DIR *folder = opendir(name.text);
    if (!folder)
        return errno == ENOENT ? BLZ_OK
                               : blz_fail(BLZ_ERR_ARGUMENT, "cannot read %s: %m", name.text);
    for (const struct dirent *file = readdir(folder); file; file = readdir(folder)) {
        struct stat facts;
        if (!is_entry(dirfd(folder), file->d_name, &facts))
            continue;
        if (!removes || unlinkat(dirfd(folder), file->d_name, 0) == 0) {
            out->entries++;
            out->bytes += facts.st_size;
        } else if (errno != ENOENT) {
            status = blz_fail(BLZ_ERR_ARGUMENT, "cannot remove %s/%s: %m", name.text, file->d_name);
        }
    }
    closedir(folder);
    return status;
}

bool blz_dump_source(const char *folder, const char *extension, const char *source)
{
    const size_t length = strlen(source);
    path file;

    return name_file(&file, folder, blz_digest_add((blz_digest){0}, source, length), extension) &&
           write_atomically(&file, "", 0, source, length);
}
