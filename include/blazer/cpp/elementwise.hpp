// Operators and functions of each element. Dimensions of size 1 expand.
#ifndef BLAZER_CPP_ELEMENTWISE_HPP
#define BLAZER_CPP_ELEMENTWISE_HPP

#include "array.hpp"

namespace blz {

// Any element-wise function by its M name, as in apply("erfcx", x).
inline array apply(const char *function, array x)
{
    return detail::result_of(blz_unary, function, detail::spent(x).handle());
}

inline array apply(const char *function, array a, array b)
{
    return detail::result_of(blz_binary, function, detail::spent(a).handle(),
                             detail::spent(b).handle());
}

// An array or a number.
class operand {
public:
    operand(array value) : m_array(std::move(value)) {}

    template <typename T, std::enable_if_t<std::is_convertible_v<T, scalar>, int> = 0>
    operand(T value) : m_number(value), m_is_number(true)
    {
    }

    // As an array, which this then no longer holds.
    array take(const array &other)
    {
        return m_is_number ? m_number.beside(other) : std::move(m_array);
    }

private:
    array m_array;
    scalar m_number = 0;
    bool m_is_number = false;
};

// Element by element, condition ? a : b.
inline array select(array condition, operand a, operand b)
{
    const array chooser = std::move(condition);

    return detail::result_of(blz_select, chooser.handle(), a.take(chooser).handle(),
                             b.take(chooser).handle());
}

#define BLZ_UNARY(name, function)                                                                  \
    inline array name(array x)                                                                     \
    {                                                                                              \
        return blz::apply(function, std::move(x));                                                 \
    }

#define BLZ_BINARY(name, function)                                                                 \
    inline array name(array a, array b)                                                            \
    {                                                                                              \
        return blz::apply(function, std::move(a), std::move(b));                                   \
    }                                                                                              \
    inline array name(array a, const scalar &b)                                                    \
    {                                                                                              \
        array number = b.beside(a);                                                                \
        return blz::apply(function, std::move(a), std::move(number));                              \
    }                                                                                              \
    inline array name(const scalar &a, array b)                                                    \
    {                                                                                              \
        array number = a.beside(b);                                                                \
        return blz::apply(function, std::move(number), std::move(b));                              \
    }

#define BLZ_COMPOUND(name, function)                                                               \
    inline array &name(array &a, operand b)                                                        \
    {                                                                                              \
        return a = blz::apply(function, a, b.take(a));                                             \
    }

// clang-format off
BLZ_BINARY(operator+, "plus")
BLZ_BINARY(operator-, "minus")
BLZ_BINARY(operator*, "times")
BLZ_BINARY(operator/, "rdivide")
BLZ_BINARY(operator<, "lt")
BLZ_BINARY(operator<=, "le")
BLZ_BINARY(operator>, "gt")
BLZ_BINARY(operator>=, "ge")
BLZ_BINARY(operator==, "eq")
BLZ_BINARY(operator!=, "ne")
BLZ_BINARY(operator&&, "and")
BLZ_BINARY(operator||, "or")
BLZ_BINARY(pow, "power")
BLZ_BINARY(min, "min")
BLZ_BINARY(max, "max")
BLZ_BINARY(mod, "mod")
BLZ_BINARY(rem, "rem")
BLZ_BINARY(atan2, "atan2")
BLZ_BINARY(hypot, "hypot")

BLZ_COMPOUND(operator+=, "plus")
BLZ_COMPOUND(operator-=, "minus")
BLZ_COMPOUND(operator*=, "times")
BLZ_COMPOUND(operator/=, "rdivide")

BLZ_UNARY(operator+, "uplus")
BLZ_UNARY(operator-, "uminus")
BLZ_UNARY(operator!, "not")
BLZ_UNARY(abs, "abs")
BLZ_UNARY(sign, "sign")
BLZ_UNARY(floor, "floor")
BLZ_UNARY(ceil, "ceil")
BLZ_UNARY(trunc, "fix")
BLZ_UNARY(round, "round")
BLZ_UNARY(real, "real")
BLZ_UNARY(imag, "imag")
BLZ_UNARY(conj, "conj")
BLZ_UNARY(arg, "angle")
BLZ_UNARY(sqrt, "sqrt")
BLZ_UNARY(cbrt, "cbrt")
BLZ_UNARY(exp, "exp")
BLZ_UNARY(expm1, "expm1")
BLZ_UNARY(log, "log")
BLZ_UNARY(log2, "log2")
BLZ_UNARY(log10, "log10")
BLZ_UNARY(log1p, "log1p")
BLZ_UNARY(sin, "sin")
BLZ_UNARY(cos, "cos")
BLZ_UNARY(tan, "tan")
BLZ_UNARY(asin, "asin")
BLZ_UNARY(acos, "acos")
BLZ_UNARY(atan, "atan")
BLZ_UNARY(sinh, "sinh")
BLZ_UNARY(cosh, "cosh")
BLZ_UNARY(tanh, "tanh")
BLZ_UNARY(asinh, "asinh")
BLZ_UNARY(acosh, "acosh")
BLZ_UNARY(atanh, "atanh")
BLZ_UNARY(erf, "erf")
BLZ_UNARY(erfc, "erfc")
BLZ_UNARY(tgamma, "gamma")
BLZ_UNARY(isnan, "isnan")
BLZ_UNARY(isinf, "isinf")
BLZ_UNARY(isfinite, "isfinite")
// clang-format on

#undef BLZ_UNARY
#undef BLZ_BINARY
#undef BLZ_COMPOUND

} // namespace blz

#endif
