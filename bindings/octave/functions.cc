#include "functions.h"

#include "joins.h"
#include "library.h"
#include "long_tail.h"
#include "morphology.h"
#include "table_function.h"
#include "transfers.h"

#include <octave/load-path.h>
#include <octave/symtab.h>
#include <octave/unwind-prot.h>

#include <cstring>
#include <map>
#include <set>
#include <utility>

namespace blazer {
namespace {

using function_map = std::map<std::string, octave_value>;

// Here a row is given a class of its own.
table_function *make_function(const blz_m_function &function)
{
    const std::string name = function.name;

    if (name == "cat" || name == "horzcat" || name == "vertcat")
        return new join_function(function);
    if (name == "imdilate" || name == "imerode")
        return new morphology_function(function);
    return new table_function(function);
}

// addpath and its kin. A package or a user may bring a function that Octave lacks and Blazer has
// added. It takes precedence, and deserves no warning that it shadows a built-in.
class path_function : public wrapper {
public:
    path_function(const std::string &name, function_map added)
        : wrapper(name), m_added(std::move(added))
    {
    }

    octave_value_list execute(octave::tree_evaluator &evaluator, int nargout,
                              const octave_value_list &args) override
    {
        octave::symbol_table &symbols = evaluator.get_interpreter().get_symbol_table();
        const octave::unwind_action restore([&]() {
            for (const auto &[name, function] : m_added)
                symbols.install_built_in_function(name, function);
        });

        for (const auto &[name, function] : m_added)
            symbols.install_built_in_function(name, octave_value());
        octave_value_list results = run_host_function(evaluator, nargout, args);
        extend_long_tail(evaluator.get_interpreter());
        return results;
    }

private:
    function_map m_added;
};

std::set<std::string> octaves_function_files(const octave::load_path &path)
{
    std::set<std::string> names;

    for (const std::string &folder : path.dir_list()) {
        if (is_octaves_folder(folder)) {
            const std::list<std::string> files = path.files(folder, true).std_list();
            names.insert(files.begin(), files.end());
        }
    }
    return names;
}

bool is_called_by_name(const blz_m_function &function)
{
    return function.dispatch != BLZ_M_SYNTAX && !std::strchr(function.name, '.');
}

} // namespace

void install_functions(octave::interpreter &interpreter)
{
    octave::symbol_table &symbols = interpreter.get_symbol_table();
    const std::set<std::string> files = octaves_function_files(interpreter.get_load_path());
    function_map added;

    for (int i = 0; i < blz_m_function_count(); i++) {
        const blz_m_function &function = *blz_m_function_at(i);
        if (!blz_m_is_on_device(&function) || !is_called_by_name(function))
            continue;

        const bool has_file = files.count(function.name) > 0;
        const bool is_added = !has_file && !symbols.is_built_in_function_name(function.name);
        make_function(function)->install(interpreter, has_file);
        if (is_added && function.dispatch != BLZ_M_OWN)
            added[function.name] = symbols.find_built_in_function(function.name);
    }
    join_host_rows_by_method(interpreter);
    install_transfers(interpreter);
    for (const char *name : {"addpath", "path"})
        (new path_function(name, added))->install_as_built_in(interpreter);
}

} // namespace blazer
