#include "transfers.h"

#include "call.h"
#include "convert.h"
#include "named_arguments.h"
#include "wrapper.h"

#include <octave/symtab.h>

namespace blazer {
namespace {

// What `gpuArray` gives with no argument, so that gpuArray.zeros (...) can index it.
class constructors : public octave_base_value {
public:
    bool is_defined() const override
    {
        return true;
    }

    // Only an object is given the name and the arguments together.
    bool isobject() const override
    {
        return true;
    }

    octave_value subsref(const std::string &type, const std::list<octave_value_list> &idx) override
    {
        const std::string name = type[0] == '.' ? idx.front()(0).string_value() : "";
        const blz_m_function *function = blz_m_find(name.c_str());
        const bool has_arguments = type.size() > 1 && type[1] == '(';

        if (!function || function->dispatch != BLZ_M_CONSTRUCTOR)
            error("gpuArray has no constructor '%s'", name.c_str());
        const octave_value_list args = has_arguments ? *std::next(idx.begin()) : ovl();
        octave::tree_evaluator &evaluator = octave::interpreter::the_interpreter()->get_evaluator();
        const octave_value_list spelt = with_names_spelt_out(evaluator, *function, args);
        octave_value made = call(*function, spelt, 1, nullptr, true)(0);
        return made.next_subsref(type, idx, has_arguments ? 2 : 1);
    }

    octave_value_list subsref(const std::string &type, const std::list<octave_value_list> &idx,
                              int /*nargout*/) override
    {
        return subsref(type, idx);
    }
};

octave_value_list make_gpu_array(const octave_value_list &args, int nargout)
{
    if (args.empty())
        return ovl(octave_value(new constructors()));
    return call(function_named("gpuArray"), args, nargout);
}

octave_value_list gather(const octave_value_list &args, int nargout)
{
    if (args.length() != std::max(nargout, 1))
        error("gather: the numbers of inputs and outputs must agree");

    octave_value_list whole = args;
    for (octave_idx_type i = 0; i < args.length(); i++)
        whole(i) = collected(args(i));
    return gathered(whole);
}

} // namespace

void install_transfers(octave::interpreter &interpreter)
{
    octave::symbol_table &symbols = interpreter.get_symbol_table();
    const char *gather_help =
        "[A, B, ...] = gather (GA, GB, ...)\n\n"
        "Compute gpuArrays and copy them to the host. Other values pass through.";

    symbols.install_built_in_function("gpuArray",
                                      new octave_builtin(make_gpu_array, "gpuArray", module_file,
                                                         function_named("gpuArray").help));
    symbols.install_built_in_function(
        "gather", new octave_builtin(gather, "gather", module_file, gather_help));
}

} // namespace blazer
