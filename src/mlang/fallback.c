/* The better-known functions that run on the host, and how the user hears of it. An adapter treats
 * its host's other functions in the same two ways. */
#include "base/settings.h"
#include "base/stats.h"
#include "mlang/call.h"
#include "mlang/table.h"

#include <pthread.h>
#include <string.h>

/* These compute arrays: they are announced, and their results go back to the device. */
/* clang-format off */
const char *const blz_m_fallback_names[] = {
    "airy", "balance", "betaincinv", "bitpack", "bitunpack", "blkmm", "chol", "chol2inv",
    "cholinv", "cholupdate", "cond", "condest", "cosint", "cplxpair", "det", "discrete_pdf",
    "eig", "eigs", "ellipj", "expm", "factor", "gammaincinv", "givens", "gmres", "gsvd", "hess",
    "inv", "inverse", "kendall", "kron", "legendre", "linsolve", "logm", "lsqnonneg", "lu",
    "mgorth", "nchoosek", "normest", "null", "ordschur", "orth", "pchip", "pinv", "planerot",
    "poly", "polyfit", "ppval", "primes", "qr", "qz", "rank", "rcond", "roots", "rsf2csf",
    "run_count", "schur", "sinint", "spline", "sqrtm", "svd", "sylvester", NULL};

/* These only look at values, and give host results. */
const char *const blz_m_host_names[] = {
    "assert", "base64_encode", "cellslices", "char", "csvwrite", "datestr", "dec2base", "dec2bin",
    "dec2hex", "dlmwrite", "error", "fprintf", "fwrite", "imwrite", "int2str", "isdefinite",
    "jsonencode", "mat2str", "matrix_type", "num2hex", "num2str", "printf", "rat", "rats",
    "sprintf", "strvcat", "warning", NULL};
/* clang-format on */

static bool is_first_fallback(const char *name)
{
    enum { MOST_NAMES = 8192 };
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static const char *seen[MOST_NAMES];
    int place = 0;

    pthread_mutex_lock(&lock);
    while (place < MOST_NAMES - 1 && seen[place] && strcmp(seen[place], name) != 0)
        place++;
    const bool is_first = !seen[place];
    seen[place] = name;
    pthread_mutex_unlock(&lock);
    return is_first;
}

blz_status blz_m_announce_fallback(const char *name)
{
    const char *setting = blz_setting("BLAZER_FALLBACK");
    const char *mode = setting ? setting : "warn";

    if (strcmp(mode, "error") == 0)
        return blz_fail(BLZ_ERR_UNSUPPORTED, "%s, and BLAZER_FALLBACK is 'error'",
                        blz_last_error());
    if (strcmp(mode, "warn") != 0 && strcmp(mode, "quiet") != 0)
        return blz_fail(BLZ_ERR_ARGUMENT,
                        "BLAZER_FALLBACK is '%s'; it must be warn, error or quiet", mode);

    blz_stat_add(BLZ_STAT_FALLBACKS, 1);
    if (strcmp(mode, "warn") == 0 && is_first_fallback(name))
        blz_warn("blazer:fallback", "%s; it runs on the host", blz_last_error());
    return BLZ_OK;
}
