// x(i, j), to read and to assign. The last subscript spans all the dimensions that are left, so a
// single one is a linear index and gives a column. The result is a value, not a view of x.
#ifndef BLAZER_CPP_INDEXING_HPP
#define BLAZER_CPP_INDEXING_HPP

#include "elementwise.hpp"

namespace blz {

// As a subscript, a whole dimension.
inline constexpr struct whole_t {
} whole;

// As a subscript, from `begin` up to but not including `end`; down to it if the step is negative.
struct range {
    range(int64_t first, int64_t limit, int64_t stride = 1) : begin(first), end(limit), step(stride)
    {
    }

    int64_t begin, end, step;
};

// An integer, `whole`, a range, a list, an array of whole numbers, or a logical mask.
class subscript {
public:
    subscript(whole_t /*unused*/) {}

    template <typename T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
    subscript(T position)
        : m_form{BLZ_SUBSCRIPT_RANGE, static_cast<int64_t>(position), 1, 1, nullptr, nullptr}
    {
    }

    subscript(range span)
        : m_form{BLZ_SUBSCRIPT_RANGE, span.begin, span.step, length_of(span), nullptr, nullptr}
    {
    }

    template <typename T,
              std::enable_if_t<std::is_integral_v<T> && !std::is_same_v<T, bool>, int> = 0>
    subscript(const std::vector<T> &list) : m_list(list.begin(), list.end())
    {
        m_form.kind = BLZ_SUBSCRIPT_LIST;
        m_form.count = static_cast<int64_t>(list.size());
    }

    subscript(array positions) : m_array(std::move(positions))
    {
        m_form.kind = BLZ_SUBSCRIPT_ARRAY;
        if (m_array.type() == BLZ_LOGICAL)
            m_array = detail::result_of(blz_find, m_array.handle());
    }

    // For the C API; valid as long as this is.
    blz_subscript form() const noexcept
    {
        blz_subscript filled = m_form;

        filled.list = m_list.data();
        filled.array = m_array.handle();
        return filled;
    }

private:
    // In unsigned arithmetic, where no distance overflows.
    static int64_t length_of(range span)
    {
        const bool rises = span.step > 0;
        const int64_t low = rises ? span.begin : span.end;
        const int64_t high = rises ? span.end : span.begin;
        const auto step = static_cast<uint64_t>(span.step);

        if (step == 0)
            throw error(BLZ_ERR_INDEX, "a range cannot have a step of 0");
        if (high <= low)
            return 0;
        const uint64_t distance = static_cast<uint64_t>(high) - static_cast<uint64_t>(low);
        return static_cast<int64_t>((distance - 1) / (rises ? step : 0 - step) + 1);
    }

    blz_subscript m_form = {};
    std::vector<int64_t> m_list;
    array m_array;
};

namespace detail {

inline std::vector<blz_subscript> forms_of(const std::vector<subscript> &subscripts)
{
    std::vector<blz_subscript> forms;

    forms.reserve(subscripts.size());
    for (const subscript &one : subscripts)
        forms.push_back(one.form());
    return forms;
}

inline array indexed(const array &x, const std::vector<subscript> &subscripts)
{
    return result_of(blz_index, x.handle(), 0, count_of(subscripts), forms_of(subscripts).data());
}

} // namespace detail

// What indexing a variable gives: an array like any other, except that assigning to the expression
// itself, as in x(0, whole) = 1, changes the variable. Once it has a name it no longer does.
class part : public array {
public:
    part(array &owner, std::vector<subscript> subscripts)
        : array(detail::indexed(owner, subscripts)), m_owner(&owner),
          m_subscripts(std::move(subscripts))
    {
    }

    part(const part &other) = default;

    // NOLINTBEGIN(misc-unconventional-assign-operator): nothing is left of a part that is assigned
    void operator=(operand value) &&
    {
        const array replacement = value.take(*m_owner);

        array::operator=(array());
        *m_owner =
            detail::result_of(blz_assign, m_owner->handle(), 0, detail::count_of(m_subscripts),
                              detail::forms_of(m_subscripts).data(), replacement.handle());
    }
    // NOLINTEND(misc-unconventional-assign-operator)

    part &operator=(const part &other) &
    {
        array::operator=(other);
        return *this;
    }

    part &operator=(array other) &
    {
        array::operator=(std::move(other));
        return *this;
    }

    void operator+=(operand value) &&
    {
        update("plus", value);
    }

    void operator-=(operand value) &&
    {
        update("minus", value);
    }

    void operator*=(operand value) &&
    {
        update("times", value);
    }

    void operator/=(operand value) &&
    {
        update("rdivide", value);
    }

private:
    void update(const char *function, operand &value)
    {
        std::move(*this) = blz::apply(function, *this, value.take(*this));
    }

    array *m_owner;
    std::vector<subscript> m_subscripts;
};

template <typename... Subscripts> array array::operator()(Subscripts &&...subscripts) const &
{
    return detail::indexed(*this, {subscript(std::forward<Subscripts>(subscripts))...});
}

template <typename... Subscripts> array array::operator()(Subscripts &&...subscripts) &&
{
    const std::vector<subscript> chosen = {subscript(std::forward<Subscripts>(subscripts))...};

    return detail::indexed(detail::spent(*this), chosen);
}

template <typename... Subscripts> part array::operator()(Subscripts &&...subscripts) &
{
    return {*this, {subscript(std::forward<Subscripts>(subscripts))...}};
}

} // namespace blz

#endif
