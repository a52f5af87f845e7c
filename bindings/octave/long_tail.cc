// Each is a method of gpuArray and nothing more, so a call with host arguments never meets it.
#include "long_tail.h"

#include "call.h"
#include "containers.h"
#include "library.h"
#include "placement.h"
#include "wrapper.h"

#include <octave/load-path.h>
#include <octave/symtab.h>

#include <unordered_set>

namespace blazer {
namespace {

class host_method : public wrapper {
public:
    using wrapper::wrapper;

    octave_value_list execute(octave::tree_evaluator &evaluator, int nargout,
                              const octave_value_list &args) override
    {
        const octave_value host = host_function(evaluator.get_interpreter());
        const auto on_host = [&](const octave_value_list &host_args) {
            return run_host_function(evaluator, nargout, gathered_throughout(host_args));
        };

        if (host.is_undefined() || !is_library_function(*host.function_value()))
            return run_host_function(evaluator, nargout, args);
        if (is_quiet(m_name, section_of(*host.function_value()), nargout))
            return on_host(args);
        return blazer::call(blz_m_fallback_row(m_name.c_str()), args, nargout, on_host);
    }
};

void add_method(octave::interpreter &interpreter, const std::string &name,
                const std::string &section)
{
    static std::unordered_set<std::string> added;
    const blz_m_function *row = blz_m_find(name.c_str());

    if (!(row && blz_m_is_on_device(row)) && !takes_gpu_arrays(name, section) &&
        added.insert(name).second)
        (new host_method(name))->install_as_method(interpreter);
}

} // namespace

void install_long_tail(octave::interpreter &interpreter)
{
    octave::symbol_table &symbols = interpreter.get_symbol_table();

    for (const std::string &name : symbols.built_in_function_names()) {
        const octave_function *built_in = symbols.find_built_in_function(name).function_value(true);
        if (built_in && built_in->is_builtin_function() && section_of(*built_in) != module_file)
            add_method(interpreter, name, section_of(*built_in));
    }
    // Octave may not have announced these yet: they are loaded from another function's file.
    for (const char *name : {"audioplayer", "audiowrite"})
        add_method(interpreter, name, "");
    extend_long_tail(interpreter);
}

void extend_long_tail(octave::interpreter &interpreter)
{
    static std::unordered_set<std::string> seen;
    const octave::load_path &path = interpreter.get_load_path();

    for (const std::string &folder : path.dir_list()) {
        if (!is_library_folder(folder) || !seen.insert(folder).second)
            continue;
        const std::string section = section_of_folder(folder);
        for (const std::string &name : path.files(folder, true).std_list())
            add_method(interpreter, name, section);
    }
    // A method of the user's own function passes its arguments on untouched.
    for (const std::string &name : interpreter.autoloaded_functions())
        add_method(interpreter, name, "");
}

} // namespace blazer
