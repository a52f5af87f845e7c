#include "host_arrayfun.h"

#include <octave/parse.h>

#include <cstring>

namespace blazer {
namespace {

dim_vector expanded_size(const octave_value_list &inputs)
{
    dim_vector size(1, 1);

    for (octave_idx_type i = 0; i < inputs.length(); i++) {
        const dim_vector dims = inputs(i).dims();
        size.resize(static_cast<int>(std::max(size.ndims(), dims.ndims())), 1);
        for (int d = 0; d < dims.ndims(); d++)
            size(d) = size(d) == 1 ? dims(d) : size(d);
    }
    return size;
}

octave_value expanded(const octave_value &input, const dim_vector &size)
{
    const dim_vector dims = input.dims().redim(static_cast<int>(size.ndims()));
    RowVector copies(size.ndims());

    for (int d = 0; d < size.ndims(); d++)
        copies(d) = dims(d) == 1 ? static_cast<double>(size(d)) : 1;
    return input.dims() == size ? input : octave::feval("repmat", ovl(input, copies), 1)(0);
}

// The option's name may be cut short.
bool asks_for_cells(const std::string &option, const octave_value &value)
{
    return strncasecmp(option.c_str(), "UniformOutput", option.size()) == 0 && !value.is_true();
}

} // namespace

octave_value_list ready_for_host(const blz_m_function &function, octave_value_list args)
{
    if (std::strcmp(function.name, "arrayfun") != 0)
        return args;

    octave_idx_type end = args.length();
    bool makes_cells = false;
    for (; end > 3 && args(end - 2).is_string(); end -= 2)
        makes_cells |= asks_for_cells(args(end - 2).string_value(), args(end - 1));
    const dim_vector size = expanded_size(args.slice(1, end - 1));
    for (octave_idx_type i = 1; i < end; i++)
        args(i) = expanded(args(i), size);
    if (args(0).is_function_handle() && !makes_cells)
        args(0) = octave::feval("__blazer_gathering__", ovl(args(0)), 1)(0);
    return args;
}

} // namespace blazer
