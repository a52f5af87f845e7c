// Prices a million European options, as one kernel on the best device.
#include <blazer.hpp>

#include <cmath>
#include <cstdio>

using blz::array;

static array cnd(const array &x)
{
    return 0.5 * erfc(-x * std::sqrt(0.5));
}

static std::pair<array, array> black_scholes(const array &S, double X, double R, double V, double T)
{
    const array d1 = (log(S / X) + (R + V * V / 2) * T) / (V * std::sqrt(T));
    const array d2 = d1 - V * std::sqrt(T);
    const array call = S * cnd(d1) - X * std::exp(-R * T) * cnd(d2);
    const array put = X * std::exp(-R * T) * cnd(-d2) - S * cnd(-d1);
    return {call, put};
}

int main()
{
    std::vector<double> spots(1000001);
    for (size_t i = 0; i < spots.size(); i++)
        spots[i] = 50 + static_cast<double>(i) / 10000;

    try {
        const auto [call, put] = black_scholes(array(spots), 100, 0.05, 0.2, 1);
        const std::vector<double> calls = call.to_vector();
        const std::vector<double> puts = put.to_vector();

        const size_t middle = calls.size() / 2;
        std::printf("At the money: call %.4f, put %.4f\n", calls[middle], puts[middle]);
        std::printf("Kernels: %d\n", static_cast<int>(blz_stat(BLZ_STAT_LAUNCHES)));
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
