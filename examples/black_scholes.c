/* Prices a million European options, as one kernel on the best device. */
#include <blazer.h>

#include <stdio.h>
#include <stdlib.h>

static const char black_scholes[] = "function [call, put] = black_scholes (S, X, R, V, T)\n"
                                    "  cnd = @(x) 0.5 * erfc (-x * sqrt (0.5));\n"
                                    "  d1 = (log (S / X) + (R + V * V / 2) * T) / (V * sqrt (T));\n"
                                    "  d2 = d1 - V * sqrt (T);\n"
                                    "  call = S * cnd (d1) - X * exp (-R * T) * cnd (d2);\n"
                                    "  put = X * exp (-R * T) * cnd (-d2) - S * cnd (-d1);\n"
                                    "end\n";

enum { COUNT = 1000001, MIDDLE = COUNT / 2 };
enum { SPOT, STRIKE, RATE, VOLATILITY, YEARS, INPUT_COUNT };

static double call_prices[COUNT];
static double put_prices[COUNT];

int main(void)
{
    blz_array *inputs[INPUT_COUNT] = {0};
    blz_array *prices[2] = {0};

    const bool failed =
        blz_range(NULL, 50, 100.0 / (COUNT - 1), COUNT, &inputs[SPOT]) ||
        blz_scalar(NULL, 100, &inputs[STRIKE]) || blz_scalar(NULL, 0.05, &inputs[RATE]) ||
        blz_scalar(NULL, 0.2, &inputs[VOLATILITY]) || blz_scalar(NULL, 1, &inputs[YEARS]) ||
        blz_arrayfun(black_scholes, INPUT_COUNT, inputs, 2, prices) ||
        blz_download(prices[0], call_prices, sizeof call_prices) ||
        blz_download(prices[1], put_prices, sizeof put_prices);
    if (failed)
        fprintf(stderr, "%s\n", blz_last_error());
    else
        printf("At the money: call %.4f, put %.4f\nKernels: %d\n", call_prices[MIDDLE],
               put_prices[MIDDLE], (int)blz_stat(BLZ_STAT_LAUNCHES));

    for (int i = 0; i < INPUT_COUNT; i++)
        blz_release(inputs[i]);
    blz_release(prices[0]);
    blz_release(prices[1]);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
