/* A missing FFT library. The group runs again in a process whose loader finds only empty files. */
#include "blazer/fft.h"
#include "device/device.h"
#include "support/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void expect_refusal_at_the_call(void)
{
    blz_array *x = ROW(1, 2, 3);
    blz_array *y;

    EXPECT_ERROR(blz_fft(x, BLZ_EVERY_DIMENSION, &y), BLZ_ERR_UNSUPPORTED,
                 runs_on_cpu() ? "FFTW (libfftw3" : "cuFFT (libcufft");
    EXPECT_VALUES(x, 1, 2, 3);
}

static void test_a_missing_library_is_named(NO_STATE)
{
    char command[512];

    if (device_under_test()->backend == &blz_opencl_backend)
        skip(); /* VkFFT is compiled in */
    if (getenv("BLAZER_TEST_WITHOUT_FFT")) {
        expect_refusal_at_the_call();
        return;
    }
    snprintf(command, sizeof command,
             "d=$(mktemp -d) && trap 'rm -r \"$d\"' EXIT && "
             "(cd \"$d\" && touch libfftw3.so.3 libcufft.so.10 libcufft.so.11 libcufft.so.12) && "
             "BLAZER_TEST_WITHOUT_FFT=1 CUDA_HOME=$d LD_LIBRARY_PATH=$d:$LD_LIBRARY_PATH "
             "/proc/%d/exe fft_missing >\"$d/log\" 2>&1 || { cat \"$d/log\"; exit 1; }",
             (int)getpid());
    assert_int_equal(system(command), 0);
}

static const struct CMUnitTest tests[] = {TEST(test_a_missing_library_is_named)};
TEST_GROUP(fft_missing, tests);
