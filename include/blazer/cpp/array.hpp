// Errors, element types, and the array itself.
#ifndef BLAZER_CPP_ARRAY_HPP
#define BLAZER_CPP_ARRAY_HPP

#include "../../blazer.h"

#include <complex>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace blz {

class error : public std::runtime_error {
public:
    error(blz_status status, const std::string &message)
        : std::runtime_error(message), m_status(status)
    {
    }

    blz_status status() const noexcept
    {
        return m_status;
    }

private:
    blz_status m_status;
};

// Throws if a call of the C API has failed.
inline void check(blz_status status)
{
    if (status != BLZ_OK)
        throw error(status, blz_last_error());
}

using shape = std::vector<int64_t>;

// The element type that T stands for.
template <typename T> constexpr blz_type type_of()
{
    if constexpr (std::is_same_v<T, double>) {
        return BLZ_DOUBLE;
    } else if constexpr (std::is_same_v<T, float>) {
        return BLZ_SINGLE;
    } else if constexpr (std::is_same_v<T, std::complex<double>>) {
        return BLZ_COMPLEX_DOUBLE;
    } else if constexpr (std::is_same_v<T, std::complex<float>>) {
        return BLZ_COMPLEX_SINGLE;
    } else if constexpr (std::is_same_v<T, bool>) {
        return BLZ_LOGICAL;
    } else {
        static_assert(std::is_integral_v<T> && sizeof(T) <= 8, "Blazer has no such element type");
        constexpr int doublings = (sizeof(T) > 1) + (sizeof(T) > 2) + (sizeof(T) > 4);
        return static_cast<blz_type>((std::is_signed_v<T> ? BLZ_INT8 : BLZ_UINT8) + doublings);
    }
}

class part;

// A value on a device. Copies share their storage, so they are cheap.
//
// Functions take arrays by value and let them go at once. The engine stores what is still held when
// a result is read, and C++ would keep each temporary until the end of its statement.
class array {
public:
    // Holds nothing, and may only be assigned to; so does one that has been moved from.
    array() = default;

    // Copies host memory to a device; the current one by default.
    template <typename T> array(const shape &dims, const T *values, blz_device *device = nullptr)
    {
        check(blz_upload(device, type_of<T>(), static_cast<int>(dims.size()), dims.data(), values,
                         &m_handle));
    }

    template <typename T>
    array(const shape &dims, const std::vector<T> &values, blz_device *device = nullptr)
    {
        double count = 1;
        for (const int64_t size : dims)
            count *= static_cast<double>(size);
        if (count != static_cast<double>(values.size()))
            throw error(BLZ_ERR_SIZE, "the sizes do not agree with the " +
                                          std::to_string(values.size()) + " values given");
        if constexpr (std::is_same_v<T, bool>) {
            const std::vector<uint8_t> bytes(values.begin(), values.end());
            check(blz_upload(device, BLZ_LOGICAL, static_cast<int>(dims.size()), dims.data(),
                             bytes.data(), &m_handle));
        } else {
            *this = array(dims, values.data(), device);
        }
    }

    // A column.
    template <typename T>
    explicit array(const std::vector<T> &values)
        : array({static_cast<int64_t>(values.size())}, values)
    {
    }

    // A column of doubles.
    explicit array(std::initializer_list<double> values)
        : array({static_cast<int64_t>(values.size())}, values.begin())
    {
    }

    // Takes over a reference that the C API has handed back.
    static array adopt(blz_array *handle) noexcept
    {
        array adopted;
        adopted.m_handle = handle;
        return adopted;
    }

    array(const array &other) noexcept : m_handle(blz_retain(other.m_handle)) {}
    array(array &&other) noexcept : m_handle(std::exchange(other.m_handle, nullptr)) {}

    array &operator=(array other) &noexcept
    {
        blz_release(std::exchange(m_handle, std::exchange(other.m_handle, nullptr)));
        return *this;
    }

    ~array()
    {
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it misreads structured bindings
        blz_release(m_handle);
    }

    // For the C API; it stays this array's.
    blz_array *handle() const noexcept
    {
        return m_handle;
    }

    blz_type type() const noexcept
    {
        return blz_array_type(m_handle);
    }

    blz_device *device() const noexcept
    {
        return blz_array_device(m_handle);
    }

    // At least two sizes.
    shape dims() const
    {
        const int64_t *sizes = blz_array_dims(m_handle);
        return {sizes, sizes + blz_array_rank(m_handle)};
    }

    // The number of elements.
    int64_t size() const noexcept
    {
        return blz_array_numel(m_handle);
    }

    // 1 for a dimension after the last.
    int64_t size(int dimension) const
    {
        if (dimension < 0)
            throw error(BLZ_ERR_ARGUMENT, "a dimension cannot be negative");
        return dimension < blz_array_rank(m_handle) ? blz_array_dims(m_handle)[dimension] : 1;
    }

    // Rounds and saturates. A complex array converts only to a complex type.
    template <typename T> array as() const
    {
        array converted;
        check(blz_cast(m_handle, type_of<T>(), &converted.m_handle));
        return converted;
    }

    // Computes the array, and writes its size() elements as T.
    template <typename T> void copy_to(T *values) const
    {
        check(blz_download(as<T>().m_handle, values, static_cast<size_t>(size()) * sizeof(T)));
    }

    template <typename T = double> std::vector<T> to_vector() const
    {
        if constexpr (std::is_same_v<T, bool>) {
            const std::vector<uint8_t> bytes = as<bool>().template to_vector<uint8_t>();
            return {bytes.begin(), bytes.end()};
        } else {
            std::vector<T> values(static_cast<size_t>(size()));
            copy_to(values.data());
            return values;
        }
    }

    // The only element.
    template <typename T = double> T item() const
    {
        T value = {};
        if (m_handle && size() != 1)
            throw error(BLZ_ERR_SIZE,
                        "item: the array has " + std::to_string(size()) + " elements, not 1");
        copy_to(&value);
        return value;
    }

    // See indexing.hpp.
    template <typename... Subscripts> array operator()(Subscripts &&...subscripts) const &;
    template <typename... Subscripts> array operator()(Subscripts &&...subscripts) &&;
    template <typename... Subscripts> part operator()(Subscripts &&...subscripts) &;

private:
    blz_array *m_handle = nullptr;
};

// A number that meets an array. Like M's it is a double, so 2 * x has the type of x.
class scalar {
public:
    template <typename T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
    scalar(T value) : m_value(static_cast<double>(value))
    {
        if constexpr (std::is_same_v<T, bool> || (std::is_integral_v<T> && sizeof(T) == 8)) {
            m_type = type_of<T>();
            m_bits = static_cast<uint64_t>(value);
        }
    }

    template <typename T> scalar(std::complex<T> value) : m_value(value), m_type(BLZ_COMPLEX_DOUBLE)
    {
    }

    // On the device of `other`. A 64-bit integer stays exact beside an array of its own type.
    array beside(const array &other) const
    {
        const bool truth = m_bits != 0;
        blz_array *made = nullptr;

        if (m_type == BLZ_LOGICAL)
            return {{}, &truth, other.device()};
        if (m_type == BLZ_COMPLEX_DOUBLE)
            return {{}, &m_value, other.device()};
        if (m_type != BLZ_DOUBLE && m_type == other.type())
            check(blz_upload(other.device(), m_type, 0, nullptr, &m_bits, &made));
        else
            check(blz_scalar(other.device(), m_value.real(), &made));
        return array::adopt(made);
    }

private:
    std::complex<double> m_value;
    blz_type m_type = BLZ_DOUBLE;
    uint64_t m_bits = 0;
};

namespace detail {

// The result of a function of the C API, whose last argument is left out.
template <typename Function, typename... Arguments>
array result_of(Function function, Arguments... arguments)
{
    blz_array *made = nullptr;
    check(function(arguments..., &made));
    return array::adopt(made);
}

// Moves an operand into a temporary, which ends with the statement that uses it.
inline array spent(array &operand) noexcept
{
    return std::move(operand);
}

template <typename Items> int count_of(const Items &items)
{
    return static_cast<int>(items.size());
}

inline std::vector<blz_array *> handles_of(const std::vector<array> &arrays)
{
    std::vector<blz_array *> handles;

    handles.reserve(arrays.size());
    for (const array &x : arrays)
        handles.push_back(x.handle());
    return handles;
}

} // namespace detail
} // namespace blz

#endif
