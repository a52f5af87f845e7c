// Every function becomes a built-in that is also a method of gpuArray. One that replaces a built-in
// of Octave's passes host arguments on to it; one that shares its name with a function file is
// found only for a gpuArray. All of them survive `clear all`.
#include "functions.h"

#include "call.h"
#include "convert.h"
#include "gpu_array.h"

#include <octave/interpreter.h>
#include <octave/load-path.h>
#include <octave/ov-builtin.h>
#include <octave/parse.h>
#include <octave/symtab.h>

#include <cstring>
#include <utility>

namespace blazer {
namespace {

// Octave takes like=G for an assignment, and passes only the value.
octave_value_list with_like_spelt_out(const octave_value_list &args)
{
    const string_vector names = args.name_tags();
    const octave_idx_type last = args.length() - 1;

    if (last < 0 || names.numel() != args.length() || !device_array(args(last)))
        return args;
    const std::string &text = names(last);
    const size_t next = text.find_first_not_of(' ', 4);
    if (text.compare(0, 4, "like") != 0 || next == std::string::npos ||
        text.compare(next, 1, "=") != 0 || text.compare(next, 2, "==") == 0)
        return args;
    return args.slice(0, last).append(ovl("like", args(last)));
}

// In [A B] and [A; B], Octave replaces a method's error with "method failed". So the method returns
// this instead, which raises the error as soon as Octave asks whether there is a result.
class failed_join : public octave_base_value {
public:
    explicit failed_join(const octave::execution_exception &failure)
        : m_identifier(failure.identifier()), m_message(failure.message())
    {
    }

    bool is_defined() const override
    {
        error_with_id(m_identifier.c_str(), "%s", m_message.c_str());
    }

    // So that a failed row is passed on to gpuArray's vertcat.
    std::string class_name() const override
    {
        return "gpuArray";
    }

private:
    std::string m_identifier;
    std::string m_message;
};

class table_function : public octave_builtin {
public:
    table_function(const blz_m_function &function, octave_value built_in)
        : octave_builtin(static_cast<fcn>(nullptr), function.name), m_function(function),
          m_built_in(std::move(built_in)), m_joins(name() == "horzcat" || name() == "vertcat")
    {
        push_dispatch_class("gpuArray");
    }

    std::string doc_string(const std::string &context) const override
    {
        if (m_function.dispatch == BLZ_M_OWN)
            return m_function.help;

        const octave_value host = original(*octave::interpreter::the_interpreter());
        return host.is_defined() ? host.function_value()->doc_string(context) : "";
    }

    octave_value_list execute(octave::tree_evaluator &evaluator, int nargout,
                              const octave_value_list &args) override
    {
        if (!m_joins || nargout != 1 || !args.name_tags().isempty())
            return dispatch(evaluator, nargout, args);
        for (octave_idx_type i = 0; i < args.length(); i++) {
            if (dynamic_cast<const failed_join *>(&args(i).get_rep()))
                return ovl(args(i));
        }
        try {
            return dispatch(evaluator, nargout, args);
        } catch (const octave::execution_exception &failure) {
            if (!applies_to(args))
                throw;
            return ovl(octave_value(new failed_join(failure)));
        }
    }

private:
    octave_value_list dispatch(octave::tree_evaluator &evaluator, int nargout,
                               const octave_value_list &args) const
    {
        const auto on_host = [&](const octave_value_list &host_args) {
            return run_original(evaluator, nargout, host_args);
        };

        if (!applies_to(args))
            return on_host(args);
        for (octave_idx_type i = 0; i < args.length(); i++) {
            if (args(i).is_magic_colon())
                error("invalid use of colon in function argument list");
        }
        const bool constructs = m_function.dispatch == BLZ_M_CONSTRUCTOR;
        return blazer::call(m_function, constructs ? with_like_spelt_out(args) : args, nargout,
                            on_host);
    }

    bool applies_to(const octave_value_list &args) const
    {
        for (octave_idx_type i = 0; i < args.length(); i++) {
            const octave_value &arg = args(i);
            if (device_array(arg))
                return true;
            if (m_function.dispatch == BLZ_M_CONSTRUCTOR && arg.is_string() && arg.rows() == 1 &&
                arg.string_value() == "gpuArray")
                return true;
        }
        return m_function.dispatch == BLZ_M_OWN;
    }

    octave_value original(octave::interpreter &interpreter) const
    {
        if (m_built_in.is_defined())
            return m_built_in;
        return interpreter.get_symbol_table().find_user_function(name());
    }

    octave_value_list run_original(octave::tree_evaluator &evaluator, int nargout,
                                   const octave_value_list &args) const
    {
        if (m_built_in.is_defined()) // in this call's own frame
            return m_built_in.function_value()->execute(evaluator, nargout, args);

        const octave_value file = original(evaluator.get_interpreter());
        if (file.is_undefined())
            error("'%s' undefined", name().c_str());
        return file.function_value()->call(evaluator, nargout, args);
    }

    const blz_m_function &m_function;
    octave_value m_built_in;
    bool m_joins;
};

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
        octave_value made = call(*function, args, 1, nullptr, true)(0);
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
    return gathered(args);
}

void install(octave::interpreter &interpreter, const blz_m_function &function)
{
    octave::symbol_table &symbols = interpreter.get_symbol_table();
    const bool is_own = function.dispatch == BLZ_M_OWN;
    const octave_value original = symbols.find_built_in_function(function.name);
    const bool has_file = !is_own && original.is_undefined() &&
                          !interpreter.get_load_path().find_fcn(function.name).empty();

    if (std::strchr(function.name, '.') || function.dispatch == BLZ_M_SYNTAX)
        return;

    octave_value wrapper(new table_function(function, original));
    symbols.install_built_in_function(function.name, wrapper);

    // A file would hide the built-in, and the text 'gpuArray' selects no method.
    if (has_file && function.dispatch == BLZ_M_CONSTRUCTOR) {
        wrapper.lock();
        symbols.install_cmdline_function(function.name, wrapper);
    }
}

} // namespace

void install_functions(octave::interpreter &interpreter)
{
    octave::symbol_table &symbols = interpreter.get_symbol_table();

    for (int i = 0; i < blz_m_function_count(); i++)
        install(interpreter, *blz_m_function_at(i));

    // In [G; 1 2], Octave joins the row of host values only by a method of their class.
    for (const char *name : {"double", "single", "logical", "int8", "int16", "int32", "int64",
                             "uint8", "uint16", "uint32", "uint64"})
        symbols.install_built_in_dispatch("horzcat", name);

    symbols.install_built_in_function(
        "gpuArray",
        new octave_builtin(make_gpu_array, "gpuArray", function_named("gpuArray").help));
    symbols.install_built_in_function(
        "gather", new octave_builtin(gather, "gather",
                                     "[A, B, ...] = gather (GA, GB, ...)\n\n"
                                     "Compute gpuArrays and copy them to the host. Other values "
                                     "pass through."));
}

} // namespace blazer
