#include "wrapper.h"

#include <octave/symtab.h>

namespace blazer {

wrapper::wrapper(const std::string &name, const std::string &help)
    : octave_builtin(static_cast<fcn>(nullptr), name, help)
{
    lock();
}

// Octave remembers a method that it has found, and keeps a locked one for good. So this is a
// built-in just long enough to be found.
void wrapper::install_as_method(octave::interpreter &interpreter,
                                const std::vector<std::string> &classes)
{
    octave::symbol_table &symbols = interpreter.get_symbol_table();
    const octave_value built_in = symbols.find_built_in_function(name());
    const octave_value self(this);

    symbols.install_built_in_function(name(), self);
    for (const std::string &class_name : classes) {
        push_dispatch_class(class_name);
        symbols.find_method(name(), class_name);
    }
    symbols.install_built_in_function(name(), built_in);
}

void wrapper::install_as_built_in(octave::interpreter &interpreter)
{
    octave::symbol_table &symbols = interpreter.get_symbol_table();

    m_replaced = symbols.find_built_in_function(name());
    symbols.install_built_in_function(name(), octave_value(this));
}

bool wrapper::is_legacy_method(const std::string &class_name) const
{
    return class_name.empty() ? !replaces_built_in() : handles_dispatch_class(class_name);
}

std::string wrapper::doc_string(const std::string &method) const
{
    return replaces_built_in() ? m_replaced.function_value()->doc_string(method) : m_doc;
}

std::string wrapper::src_file_name() const
{
    return replaces_built_in() ? m_replaced.function_value()->src_file_name() : module_file;
}

octave_value wrapper::host_function(octave::interpreter &interpreter) const
{
    using table = octave::symbol_table;

    if (replaces_built_in())
        return m_replaced;

    octave_value constructor = interpreter.get_symbol_table().find_method(m_name, m_name);
    if (constructor.is_defined())
        return constructor;
    for (const auto find : {&table::find_cmdline_function, &table::find_autoload,
                            &table::find_user_function, &table::find_built_in_function}) {
        octave_value found = (interpreter.get_symbol_table().*find)(m_name);
        if (found.is_defined() && &found.get_rep() != this)
            return found;
    }
    return {};
}

octave_value_list wrapper::run_host_function(octave::tree_evaluator &evaluator, int nargout,
                                             const octave_value_list &args) const
{
    if (replaces_built_in()) // in this call's own frame
        return m_replaced.function_value()->execute(evaluator, nargout, args);

    const octave_value function = host_function(evaluator.get_interpreter());
    if (function.is_undefined())
        error_with_id("Octave:undefined-function", "'%s' undefined", m_name.c_str());
    return function.function_value()->call(evaluator, nargout, args);
}

} // namespace blazer
