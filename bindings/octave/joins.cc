#include "joins.h"

#include "gpu_array.h"

#include <octave/symtab.h>

namespace blazer {
namespace {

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

bool has_cell(const octave_value_list &args)
{
    for (octave_idx_type i = 0; i < args.length(); i++) {
        if (args(i).iscell())
            return true;
    }
    return false;
}

// Beside a cell, an array becomes an item of the result. An empty one is dropped, as on the host.
octave_value_list with_arrays_in_cells(octave_value_list args, octave_idx_type first)
{
    for (octave_idx_type i = first; i < args.length(); i++) {
        if (device_array(args(i)))
            args(i) = args(i).isempty() ? Cell() : Cell(args(i));
    }
    return args;
}

} // namespace

octave_value_list join_function::execute(octave::tree_evaluator &evaluator, int nargout,
                                         const octave_value_list &args)
{
    const bool takes_dimension = m_name == "cat";
    const bool may_be_brackets = !takes_dimension && nargout == 1 && args.name_tags().isempty();

    for (octave_idx_type i = 0; i < args.length() && may_be_brackets; i++) {
        if (dynamic_cast<const failed_join *>(&args(i).get_rep()))
            return ovl(args(i));
    }
    if (!applies_to(args))
        return run_host_function(evaluator, nargout, args);
    try {
        if (has_cell(args))
            return run_host_function(evaluator, nargout,
                                     with_arrays_in_cells(args, takes_dimension ? 1 : 0));
        return table_function::execute(evaluator, nargout, args);
    } catch (const octave::execution_exception &failure) {
        if (!may_be_brackets)
            throw;
        return ovl(octave_value(new failed_join(failure)));
    }
}

// In [G; 1 2], Octave joins the row of host values only by a method of their class.
void join_host_rows_by_method(octave::interpreter &interpreter)
{
    for (const std::string &name : numeric_classes())
        interpreter.get_symbol_table().install_built_in_dispatch("horzcat", name);
}

} // namespace blazer
