// Functions of whole arrays, and of the device.
#ifndef BLAZER_CPP_FUNCTIONS_HPP
#define BLAZER_CPP_FUNCTIONS_HPP

#include "array.hpp"

#include <array>
#include <memory>

namespace blz {

// ---- Devices ----

// "cuda", "opencl" or "cpu", with an optional ":N".
inline blz_device *find_device(const std::string &name)
{
    blz_device *device = nullptr;

    check(blz_device_find(name.c_str(), &device));
    return device;
}

// Where new arrays are made from now on. Those on other devices stay valid.
inline void use(const std::string &device)
{
    check(blz_device_select(find_device(device)));
}

inline array to_device(array x, const std::string &device)
{
    return detail::result_of(blz_move, detail::spent(x).handle(), find_device(device));
}

// Runs the current device's pending work, and waits for it.
inline void wait()
{
    check(blz_device_wait(nullptr));
}

// The kernels that reading the arrays would run, in words.
inline std::string explain(const std::vector<array> &arrays)
{
    char *text = nullptr;

    check(blz_explain(detail::count_of(arrays), detail::handles_of(arrays).data(), &text));
    return std::unique_ptr<char, void (*)(char *)>(text, blz_free_text).get();
}

// ---- Making arrays ----

template <typename T = double> array full(const shape &dims, double value)
{
    return detail::result_of(blz_fill, nullptr, type_of<T>(), detail::count_of(dims), dims.data(),
                             value);
}

template <typename T = double> array zeros(const shape &dims)
{
    return full<T>(dims, 0);
}

template <typename T = double> array ones(const shape &dims)
{
    return full<T>(dims, 1);
}

template <typename T = double> array eye(int64_t order)
{
    return detail::result_of(blz_identity, nullptr, type_of<T>(), order, order);
}

// Uniform between 0 and 1.
template <typename T = double> array rand(const shape &dims)
{
    return detail::result_of(blz_random, nullptr, BLZ_UNIFORM, type_of<T>(), detail::count_of(dims),
                             dims.data());
}

template <typename T = double> array randn(const shape &dims)
{
    return detail::result_of(blz_random, nullptr, BLZ_NORMAL, type_of<T>(), detail::count_of(dims),
                             dims.data());
}

// Restarts the current device's random stream.
inline void seed(uint32_t value, blz_generator generator = BLZ_THREEFRY)
{
    const blz_random_state state = {generator, value, 0};

    check(blz_set_random_state(nullptr, &state));
}

// ---- M's functions by name, and formulas as text. In these, dimensions count from 1. ----

// M's [], as an argument of `call`.
inline constexpr blz_argument none = BLZ_EMPTY;

namespace detail {

inline blz_argument argument_for(const array &x)
{
    return BLZ_ARRAY(x.handle());
}

inline blz_argument argument_for(const char *text)
{
    return BLZ_TEXT(text);
}

inline blz_argument argument_for(const std::string &text)
{
    return BLZ_TEXT(text.c_str());
}

inline blz_argument argument_for(const blz_argument &argument)
{
    return argument;
}

template <typename T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
blz_argument argument_for(T number)
{
    return BLZ_NUMBER(static_cast<double>(number));
}

// One array, or a std::array of several.
template <size_t Count, typename Function, typename Input>
auto results_of(Function function, const char *text, std::initializer_list<Input> inputs)
{
    std::array<blz_array *, Count> made = {};
    std::array<array, Count> results;

    check(function(text, count_of(inputs), inputs.begin(), count_of(made), made.data()));
    for (size_t i = 0; i < Count; i++)
        results[i] = array::adopt(made[i]);
    if constexpr (Count == 1)
        return std::move(results[0]);
    else
        return results;
}

} // namespace detail

// blz_call, with arrays, numbers, texts and `none`: auto [sorted, order] = call<2>("sort", x).
template <size_t Results = 1, typename... Arguments>
auto call(const std::string &function, Arguments... arguments)
{
    return detail::results_of<Results, decltype(&blz_call), blz_argument>(
        blz_call, function.c_str(), {detail::argument_for(Arguments(std::move(arguments)))...});
}

// blz_arrayfun: arrayfun("@(x, y) exp (-x) * cos (y)", a, b).
template <size_t Results = 1, typename... Arrays>
auto arrayfun(const std::string &source, Arrays... inputs)
{
    return detail::results_of<Results>(blz_arrayfun, source.c_str(),
                                       {detail::spent(inputs).handle()...});
}

// ---- Shape ----

inline array reshape(array x, const shape &dims)
{
    return detail::result_of(blz_reshape, detail::spent(x).handle(), detail::count_of(dims),
                             dims.data());
}

// Does not conjugate.
inline array transpose(array x)
{
    return detail::result_of(blz_transpose, detail::spent(x).handle());
}

// Dimension k of the result is dimension order[k] of x.
inline array permute(array x, const std::vector<int> &order)
{
    return detail::result_of(blz_permute, detail::spent(x).handle(), detail::count_of(order),
                             order.data());
}

inline array repmat(array x, const shape &copies)
{
    return detail::result_of(blz_repeat, detail::spent(x).handle(), detail::count_of(copies),
                             copies.data());
}

inline array cat(int dimension, const std::vector<array> &parts)
{
    return detail::result_of(blz_concatenate, dimension, detail::count_of(parts),
                             detail::handles_of(parts).data());
}

// A column of evenly spaced doubles, both ends included.
inline array linspace(double first, double last, int64_t count)
{
    return transpose(call("linspace", first, last, count));
}

// ---- Reductions. Each dimension that is reduced keeps a size of 1. ----

// A set of dimensions, as in sum(x, along(0, 2)). With none named, it is all of them.
class along {
public:
    template <typename... Dimensions>
    explicit along(Dimensions... dimensions)
        : m_set(sizeof...(dimensions) ? (0 | ... | bit_for(dimensions)) : BLZ_EVERY_DIMENSION)
    {
    }

    uint32_t set() const noexcept
    {
        return m_set;
    }

private:
    static uint32_t bit_for(int dimension)
    {
        if (dimension < 0 || dimension >= BLZ_MAX_DIMS)
            throw error(BLZ_ERR_ARGUMENT, "there is no dimension " + std::to_string(dimension));
        return BLZ_DIMENSION(dimension);
    }

    uint32_t m_set;
};

#define BLZ_REDUCTION(name, function, reduction)                                                   \
    inline array name(array x, along dimensions = along())                                         \
    {                                                                                              \
        return detail::result_of(function, reduction, detail::spent(x).handle(),                   \
                                 dimensions.set());                                                \
    }

// clang-format off
BLZ_REDUCTION(sum, blz_reduce, BLZ_SUM)
BLZ_REDUCTION(prod, blz_reduce, BLZ_PRODUCT)
BLZ_REDUCTION(mean, blz_reduce, BLZ_MEAN)
BLZ_REDUCTION(min, blz_reduce, BLZ_MIN)
BLZ_REDUCTION(max, blz_reduce, BLZ_MAX)
BLZ_REDUCTION(any, blz_reduce, BLZ_ANY)
BLZ_REDUCTION(all, blz_reduce, BLZ_ALL)
BLZ_REDUCTION(argmin, blz_locate, BLZ_MIN)
BLZ_REDUCTION(argmax, blz_locate, BLZ_MAX)
// clang-format on

#undef BLZ_REDUCTION

// ---- Scans, sorting and finding ----

inline array cumsum(array x, int dimension = 0)
{
    return detail::result_of(blz_scan, BLZ_SUM, detail::spent(x).handle(), dimension);
}

inline array cumprod(array x, int dimension = 0)
{
    return detail::result_of(blz_scan, BLZ_PRODUCT, detail::spent(x).handle(), dimension);
}

inline array sort(array x, int dimension = 0, bool descending = false)
{
    return detail::result_of(blz_sort, detail::spent(x).handle(), dimension, descending);
}

// Where each element of the sorted array comes from.
inline array argsort(array x, int dimension = 0, bool descending = false)
{
    return detail::result_of(blz_sort_order, detail::spent(x).handle(), dimension, descending);
}

// The linear positions of the nonzero elements.
inline array find(array x)
{
    return detail::result_of(blz_find, detail::spent(x).handle());
}

// ---- Products, solves and transforms ----

inline array matmul(array a, array b)
{
    return detail::result_of(blz_matmul, detail::spent(a).handle(), detail::spent(b).handle());
}

// M's a \ b: the solution of a x = b, by least squares if a is not square.
inline array solve(array a, array b)
{
    return call("mldivide", std::move(a), std::move(b));
}

// Over every dimension unless told otherwise. The inverse divides by the number of points.
inline array fft(array x, along dimensions = along())
{
    return detail::result_of(blz_fft, detail::spent(x).handle(), dimensions.set());
}

inline array ifft(array x, along dimensions = along())
{
    return detail::result_of(blz_ifft, detail::spent(x).handle(), dimensions.set());
}

} // namespace blz

#endif
