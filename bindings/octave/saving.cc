#include "saving.h"

#include "containers.h"
#include "convert.h"
#include "gpu_array.h"
#include "sparse.h"
#include "wrapper.h"

#include <octave/glob-match.h>
#include <octave/oct-map.h>
#include <octave/ov-cx-mat.h>
#include <octave/ov-flt-cx-mat.h>
#include <octave/unwind-prot.h>

#include <algorithm>
#include <map>

namespace blazer {
namespace {

using variables = std::map<std::string, octave_value>;

// What a call of save asks for. Octave's own save checks the arguments.
struct request {
    std::string struct_name; // after -struct: the patterns then pick its fields
    std::vector<std::string> patterns;
};

bool picks(const request &wanted, const std::string &name)
{
    const std::vector<std::string> &patterns = wanted.patterns;
    const auto matches = [&](const std::string &text) { return glob_match(text).match(name); };

    return patterns.empty() || std::any_of(patterns.begin(), patterns.end(), matches);
}

request read_request(const octave_value_list &args)
{
    const string_vector words = args.make_argv();
    bool has_file = false;
    request out;

    for (octave_idx_type i = 0; i < words.numel(); i++) {
        const std::string &word = words(i);
        const bool is_option = word.size() > 1 && word[0] == '-';
        if (word == "-struct" && i + 1 < words.numel())
            out.struct_name = words(++i);
        else if (!is_option && has_file)
            out.patterns.push_back(word);
        else if (!is_option)
            has_file = true;
    }
    return out;
}

// Undefined for a value that holds no gpuArray.
octave_value host_copy(const octave_value &value)
{
    return with_arrays_changed(
        value, [](const octave_value &array) { return gathered(array); }, captures::included);
}

octave_value host_copy_of_fields(const octave_value &record, const request &wanted)
{
    if (!record.isstruct() || record.numel() != 1)
        return {};

    octave_scalar_map fields = record.scalar_map_value();
    for (const std::string &name : fields.fieldnames().std_list()) {
        const octave_value copy =
            picks(wanted, name) ? host_copy(fields.getfield(name)) : octave_value();
        if (copy.is_defined())
            fields.assign(name, copy);
    }
    return fields;
}

variables host_copies(const octave::tree_evaluator &evaluator, const request &wanted)
{
    variables copies;

    for (const std::string &name : evaluator.variable_names()) {
        octave_value copy;
        if (name == wanted.struct_name)
            copy = host_copy_of_fields(evaluator.varval(name), wanted);
        else if (wanted.struct_name.empty() && picks(wanted, name))
            copy = host_copy(evaluator.varval(name));
        if (copy.is_defined())
            copies[name] = copy;
    }
    return copies;
}

// The caller's variables hold host copies while Octave's save runs. All are made first, so an
// array that cannot be read fails the call before the file is opened.
class save_function : public wrapper {
public:
    using wrapper::wrapper;

    octave_value_list execute(octave::tree_evaluator &evaluator, int nargout,
                              const octave_value_list &args) override
    {
        variables originals;
        const octave::unwind_action restore([&]() {
            for (const auto &[name, value] : originals)
                evaluator.assign(name, value);
        });

        for (const auto &[name, copy] : host_copies(evaluator, read_request(args))) {
            originals[name] = evaluator.varval(name);
            evaluator.assign(name, copy);
        }
        return run_host_function(evaluator, nargout, args);
    }
};

// See gpu_array::type_name.
class typeinfo_method : public wrapper {
public:
    using wrapper::wrapper;

    octave_value_list execute(octave::tree_evaluator &evaluator, int nargout,
                              const octave_value_list &args) override
    {
        if (args.length() == 1)
            return ovl(gpu_array::static_type_name());
        return run_host_function(evaluator, nargout, args);
    }
};

// Octave would give complex values a type that depends on them.
octave_value with_fixed_type(const octave_value &host, blz_type type)
{
    if (host.issparse())
        return with_sparse_type(host, type);
    if (type == BLZ_COMPLEX_DOUBLE)
        return new octave_complex_matrix(host.complex_array_value());
    if (type == BLZ_COMPLEX_SINGLE)
        return new octave_float_complex_matrix(host.float_complex_array_value());
    return host;
}

// A zero or an empty array, of the type that the array has on the host.
octave_value stand_in(const blz_array *array)
{
    const int64_t size = blz_array_numel(array) == 1 ? 1 : 0;
    const int64_t dims[] = {size, size};
    const double zero[] = {0, 0};
    blz_m_value value = {};

    if (blz_array_is_sparse(array))
        return with_sparse_type(SparseMatrix(), blz_array_type(array));
    value.kind = BLZ_M_HOST;
    value.type = blz_array_type(array);
    value.rank = 2;
    value.dims = dims;
    value.data = zero;
    return with_fixed_type(to_octave(value), value.type);
}

// One array that cannot be read must not cost the rest of the workspace.
octave_value dumped(blz_array *array)
{
    try {
        return with_fixed_type(download(array), blz_array_type(array));
    } catch (const octave::execution_exception &failure) {
        warning("a gpuArray is saved without its values: %s", failure.message().c_str());
        return stand_in(array);
    }
}

} // namespace

// Octave's dump at a fatal signal does not go through save. It writes this name, and then asks the
// value to write itself.
std::string gpu_array::type_name() const
{
    return m_array ? stand_in(m_array).type_name() : static_type_name();
}

bool gpu_array::save_ascii(std::ostream &os)
{
    return dumped(m_array).save_ascii(os);
}

bool gpu_array::save_binary(std::ostream &os, bool as_floats)
{
    return dumped(m_array).save_binary(os, as_floats);
}

bool gpu_array::save_hdf5(octave_hdf5_id place, const char *name, bool as_floats)
{
    return dumped(m_array).save_hdf5(place, name, as_floats);
}

void install_saving(octave::interpreter &interpreter)
{
    (new save_function("save"))->install_as_built_in(interpreter);
    (new typeinfo_method("typeinfo"))->install_as_method(interpreter);
}

} // namespace blazer
