#include "help.h"

#include "mlang/mlang.h"
#include "wrapper.h"

namespace blazer {
namespace {

const char *const heading = "With a gpuArray, these forms run on the device:";

const char *device_help(const std::string &name)
{
    const blz_m_function *row = blz_m_find(name.c_str());

    return row && blz_m_is_on_device(row) && row->dispatch != BLZ_M_OWN ? row->help : nullptr;
}

// For gpuArray.zeros and gpuArray/sum.
const char *method_help(const std::string &name)
{
    const std::string owner = "gpuArray";
    const bool is_method = name.rfind(owner + ".", 0) == 0 || name.rfind(owner + "/", 0) == 0;

    return is_method ? device_help(name.substr(owner.size() + 1)) : nullptr;
}

std::string with_forms(const std::string &text, const std::string &format, const std::string &forms)
{
    if (format == "texinfo")
        return text + "\n\n@noindent\n" + heading + "\n\n@verbatim\n" + forms + "\n@end verbatim\n";
    return text + "\n" + heading + "\n\n" + forms + "\n";
}

// What `help` reads its text from.
class help_text_function : public wrapper {
public:
    using wrapper::wrapper;

    octave_value_list execute(octave::tree_evaluator &evaluator, int nargout,
                              const octave_value_list &args) override
    {
        const bool has_name = args.length() == 1 && args(0).is_string();
        const std::string name = has_name ? args(0).string_value() : "";

        if (const char *forms = method_help(name))
            return ovl(forms, "plain text");

        octave_value_list answer = run_host_function(evaluator, nargout, args);
        const char *forms = device_help(name);
        if (forms && !answer(0).isempty() && answer(0).string_value() != forms)
            answer(0) = with_forms(answer(0).string_value(), answer(1).string_value(), forms);
        return answer;
    }
};

} // namespace

void install_help(octave::interpreter &interpreter)
{
    (new help_text_function("get_help_text"))->install_as_built_in(interpreter);
}

} // namespace blazer
