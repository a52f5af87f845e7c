/* The better-known functions that run on the host, and how the user hears of it. An adapter treats
 * its host's other functions in the same two ways. */
#include "base/fallback.h"
#include "mlang/call.h"
#include "mlang/table.h"

/* These compute arrays: they are announced, and their results go back to the device. */
/* clang-format off */
const char *const blz_m_fallback_names[] = {
    "airy", "balance", "betaincinv", "bitpack", "bitunpack", "blkmm", "cholupdate", "condest",
    "cosint", "cplxpair", "discrete_pdf", "eigs", "ellipj", "factor", "gammaincinv", "givens",
    "gsvd", "hess", "kendall", "legendre", "logm", "lsqnonneg", "mgorth", "nchoosek",
    "normest", "ordschur", "pchip", "planerot", "poly", "ppval", "primes", "qz", "roots", "rsf2csf",
    "run_count", "schur", "sinint", "spline", "sqrtm", "sylvester", NULL};

/* These only look at values, and give host results. */
const char *const blz_m_host_names[] = {
    "assert", "base64_encode", "cellslices", "char", "csvwrite", "datestr", "dec2base", "dec2bin",
    "dec2hex", "dlmwrite", "error", "fprintf", "fwrite", "imwrite", "int2str", "isdefinite",
    "jsonencode", "mat2str", "matrix_type", "num2hex", "num2str", "printf", "rat", "rats",
    "sprintf", "strvcat", "warning", NULL};
/* clang-format on */

blz_status blz_m_announce_fallback(const char *name)
{
    return blz_announce_fallback(name);
}
