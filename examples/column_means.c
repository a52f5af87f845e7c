/* mean(sqrt(X)), as one kernel on the best device. */
#include <blazer.h>

#include <stdio.h>

int main(void)
{
    const double values[] = {1, 9, 16, 36, 49, 81};
    const int64_t dims[] = {2, 3};
    blz_array *x = NULL;
    blz_array *roots = NULL;
    blz_array *means = NULL;
    double result[3];

    const bool failed = blz_upload(NULL, BLZ_DOUBLE, 2, dims, values, &x) ||
                        blz_unary("sqrt", x, &roots) ||
                        blz_reduce(BLZ_MEAN, roots, BLZ_DIMENSION(0), &means) ||
                        blz_download(means, result, sizeof result);
    if (failed)
        fprintf(stderr, "%s\n", blz_last_error());
    else
        printf("%g %g %g\n", result[0], result[1], result[2]);

    blz_release(x);
    blz_release(roots);
    blz_release(means);
    return failed;
}
