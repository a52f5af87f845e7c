#include "library/files/replacement.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static blz_status fail_to_write(const char *file)
{
    return blz_fail(BLZ_ERR_ARGUMENT, "cannot write '%s': %s", file, strerror(errno));
}

/* With its last slash. */
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? (int)(slash - path) + 1 : 0;
}

/* The file may be a link to one that does not exist yet. */
static blz_status name_new_target(blz_replacement *r, const char *file)
{
    enum { MOST_LINKS = 40 };
    char next[sizeof r->target];

    snprintf(r->target, sizeof r->target, "%s", file);
    for (int followed = 0; followed < MOST_LINKS; followed++) {
        const ssize_t length = readlink(r->target, next, sizeof next);
        if (length <= 0)
            return BLZ_OK;

        const int kept = next[0] == '/' ? 0 : folder_length(r->target);
        if (kept + length >= (ssize_t)sizeof r->target)
            break;
        memcpy(r->target + kept, next, (size_t)length);
        r->target[kept + length] = '\0';
    }
    return blz_fail(BLZ_ERR_ARGUMENT, "cannot write '%s': its links lead too far", file);
}

static blz_status find_target(blz_replacement *r, const char *file)
{
    r->target_exists = realpath(file, r->target) != NULL;
    if (!r->target_exists)
        return errno == ENOENT && file[0] ? name_new_target(r, file) : fail_to_write(file);
    if (stat(r->target, &r->target_facts) != 0)
        return fail_to_write(file);
    if (!S_ISREG(r->target_facts.st_mode))
        return blz_fail(BLZ_ERR_ARGUMENT, "cannot write '%s': it is no ordinary file", file);
    return access(r->target, W_OK) == 0 ? BLZ_OK : fail_to_write(file);
}

/* A new file gets the usual permissions. A replacement is private until it gets its target's. */
static void open_draft(blz_replacement *r)
{
    static atomic_uint drafts;

    do {
        snprintf(r->draft, sizeof r->draft, "%.*s.blazer-%d-%u.tmp", folder_length(r->target),
                 r->target, (int)getpid(), drafts++);
        r->descriptor =
            open(r->draft, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, r->target_exists ? 0600 : 0666);
    } while (r->descriptor < 0 && errno == EEXIST && strlen(r->draft) + 1 < sizeof r->draft);
}

/* Writers notice a full disk late or never, and HDF5 does not recover from one. */
blz_status blz_replacement_start(blz_replacement *r, const char *file, int64_t bytes)
{
    BLZ_TRY(find_target(r, file));
    open_draft(r);
    if (r->descriptor < 0)
        return fail_to_write(file);
    if ((fallocate(r->descriptor, 0, 0, bytes) != 0 && errno != EOPNOTSUPP) ||
        ftruncate(r->descriptor, 0) != 0)
        return blz_replacement_end(r, fail_to_write(file));
    return BLZ_OK;
}

/* Where the group cannot be kept, its permissions must not pass to another. */
static bool copy_permissions(const blz_replacement *r)
{
    const struct stat *old = &r->target_facts;
    const bool keeps_group = fchown(r->descriptor, old->st_uid, old->st_gid) == 0 ||
                             fchown(r->descriptor, (uid_t)-1, old->st_gid) == 0;

    return fchmod(r->descriptor, old->st_mode & (keeps_group ? 0777 : 0707)) == 0;
}

blz_status blz_replacement_end(blz_replacement *r, blz_status status)
{
    if (status == BLZ_OK && ((r->target_exists && !copy_permissions(r)) ||
                             fsync(r->descriptor) != 0 || rename(r->draft, r->target) != 0))
        status = fail_to_write(r->target);
    close(r->descriptor);
    if (status != BLZ_OK)
        unlink(r->draft);
    return status;
}
