/* The functions that run on the host, and how the user hears of it. */
#include "base/settings.h"
#include "base/stats.h"
#include "mlang/call.h"
#include "mlang/table.h"

#include <pthread.h>
#include <string.h>

/* These compute arrays: they are announced, and their results go back to the device. */
/* clang-format off */
const char *const blz_m_fallback_names[] = {
    "accumarray", "accumdim", "airy", "arrayfun", "balance", "besselh", "besseli", "besselj",
    "besselk", "bessely", "beta", "betainc", "betaincinv", "betaln", "bincoeff", "bitand", "bitcmp",
    "bitget", "bitor", "bitpack", "bitset", "bitshift", "bitunpack", "bitxor", "blkdiag", "blkmm",
    "bounds", "bsxfun", "cart2pol", "cart2sph", "center", "chol", "chol2inv", "cholinv",
    "cholupdate", "compan", "cond", "condest", "conv", "conv2", "convn", "corr", "corrcoef",
    "cosint", "cov", "cplxpair", "cross", "cummax", "cummin", "cumprod", "cumsum", "cumtrapz",
    "dawson", "deconv", "del2", "det", "detrend", "diag", "diff", "discrete_pdf", "dot", "eig",
    "eigs", "ellipj", "ellipke", "eps", "erfcinv", "erfcx", "erfi", "erfinv", "expint", "expm",
    "factor", "factorial", "fft", "fft2", "fftconv", "fftfilt", "fftn", "filter", "filter2", "find",
    "gammainc", "gammaincinv", "gammaln", "gcd", "givens", "gmres", "gradient", "gsvd", "hankel",
    "hess", "hist", "histc", "idivide", "ifelse", "ifft", "ifft2", "ifftn", "im2double", "ind2sub",
    "inpolygon", "interp1", "interp2", "interp3", "interpft", "interpn", "intersect", "inv",
    "inverse", "iqr", "ismember", "isna", "isprime", "kendall", "kron", "kurtosis", "lcm",
    "legendre", "lgamma", "linsolve", "logm", "logspace", "lookup", "lsqnonneg", "lu", "mad",
    "median", "merge", "mgorth", "mode", "movmax", "movmean", "movmedian", "movmin", "movprod",
    "movstd", "movsum", "movvar", "nchoosek", "nextpow2", "nonzeros", "norm", "normalize",
    "normest", "nth_element", "nthroot", "null", "ordschur", "orth", "pchip", "pinv", "planerot",
    "pol2cart", "poly", "polyarea", "polyfit", "polyval", "postpad", "pow2", "ppval", "prctile",
    "prepad", "primes", "psi", "qr", "quantile", "qz", "rank", "ranks", "rcond", "repelem",
    "repelems", "rescale", "resize", "rgb2gray", "roots", "rsf2csf", "run_count", "schur",
    "setdiff", "setxor", "signbit", "sinc", "sinint", "skewness", "sort", "sortrows", "spearman",
    "sph2cart", "spline", "sqrtm", "std", "sub2ind", "svd", "swapbytes", "sylvester", "toeplitz",
    "trace", "trapz", "tril", "triu", "typecast", "union", "unique", "unwrap", "vander", "var",
    "vech", "vecnorm", "zscore", NULL};

/* These only look at values, and give host results. */
const char *const blz_m_host_names[] = {
    "assert", "base64_encode", "cellslices", "char", "csvwrite", "datestr", "dec2base", "dec2bin",
    "dec2hex", "dlmwrite", "error", "flintmax", "fprintf", "fwrite", "imwrite", "int2str", "intmax",
    "intmin", "isdefinite", "isequaln", "issorted", "jsonencode", "mat2str", "matrix_type",
    "num2cell", "num2hex", "num2str", "printf", "rat", "rats", "sparse", "spdiags", "sprintf",
    "strvcat", "warning", NULL};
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
