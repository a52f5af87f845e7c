#include "compat.h"

#include "mlang/mlang.h"
#include "wrapper.h"

#include <octave/parse.h>
#include <octave/symtab.h>
#include <octave/unwind-prot.h>

#include <cmath>
#include <set>

namespace blazer {
namespace {

bool is_enabled = false;

// __blazer_probe__.m has the answers. While it runs, each name is Octave's own function again.
class version_probe : public wrapper {
public:
    using wrapper::wrapper;

    std::string doc_string(const std::string &method) const override
    {
        const octave_value host = host_function(*octave::interpreter::the_interpreter());

        return host.is_defined() ? host.function_value()->doc_string(method)
                                 : "Answers as MATLAB's does; see blazer.compat.";
    }

    octave_value_list execute(octave::tree_evaluator &evaluator, int nargout,
                              const octave_value_list &args) override
    {
        static bool is_answering = false;

        if (is_answering)
            return run_host_function(evaluator, nargout, args);
        const octave::unwind_protect_var<bool> restore(is_answering, true);
        return octave::feval("__blazer_probe__", ovl(m_name).append(args), nargout);
    }
};

bool is_toolbox_class(const std::string &name)
{
    static const std::set<std::string> classes = {
        "gpuArray", "parallel.gpu.CUDADevice", "parallel.gpu.GPUDevice", "parallel.gpu.RandStream"};

    return classes.count(name) > 0;
}

bool is_toolbox_function(const std::string &name)
{
    const blz_m_function *row = blz_m_find(name.c_str());

    return (row && row->dispatch == BLZ_M_OWN) || name == "gather" || name == "parallel.gpu.rng";
}

// In MATLAB the toolbox's functions are files, where Blazer's are built in.
class existence_probe : public wrapper {
public:
    using wrapper::wrapper;

    octave_value_list execute(octave::tree_evaluator &evaluator, int nargout,
                              const octave_value_list &args) override
    {
        enum { MISSING = 0, FILE_CODE = 2, BUILT_IN = 5, CLASS_CODE = 8 };

        if (!is_enabled || args.empty() || args.length() > 2 || !args.all_strings_p())
            return run_host_function(evaluator, nargout, args);

        const std::string name = args(0).string_value();
        const std::string kind = args.length() == 2 ? args(1).string_value() : "";
        if (kind == "class" && is_toolbox_class(name))
            return ovl(double{CLASS_CODE});

        const int found = run_host_function(evaluator, nargout, args)(0).int_value();
        const bool is_file = (kind.empty() || kind == "file") &&
                             (found == MISSING || found == BUILT_IN) &&
                             (is_toolbox_class(name) || is_toolbox_function(name));
        return ovl(is_file ? int{FILE_CODE} : found);
    }
};

// A command-line function comes before any file.
void set_enabled(octave::interpreter &interpreter, bool enabled)
{
    static bool has_existence_probe = false;

    if (enabled == is_enabled)
        return;
    is_enabled = enabled;
    for (const char *name :
         {"isMATLABReleaseOlderThan", "license", "matlabRelease", "ver", "verLessThan", "version"})
        interpreter.get_symbol_table().install_cmdline_function(
            name, enabled ? octave_value(new version_probe(name)) : octave_value());
    if (!has_existence_probe)
        (new existence_probe("exist"))->install_as_built_in(interpreter);
    has_existence_probe = true;
}

bool read_setting(const octave_value &setting)
{
    const bool is_number = (setting.isnumeric() || setting.islogical()) && setting.isreal();

    if (!is_number || setting.numel() != 1 || std::isnan(setting.double_value()))
        error_with_id("blazer:argument", "blazer.compat: the setting must be true or false");
    return setting.is_true();
}

} // namespace

octave_value_list control_compat(octave::interpreter &interpreter, const octave_value_list &args,
                                 int nargout)
{
    const bool was_enabled = is_enabled;

    if (args.length() > 1)
        error_with_id("blazer:argument", "blazer.compat: called with too many inputs");
    set_enabled(interpreter, args.empty() || read_setting(args(0)));
    return nargout > 0 ? ovl(was_enabled) : ovl();
}

} // namespace blazer
