#include "morphology.h"

#include "call.h"
#include "gpu_array.h"

#include <octave/Cell.h>
#include <octave/parse.h>

namespace blazer {
namespace {

octave_value ask(const char *method, const octave_value &object)
{
    return octave::feval(method, ovl(object), 1)(0);
}

// As the row takes it: a cell of the mask and the heights.
octave_value described(const octave_value &element)
{
    return Cell(ovl(ask("getnhood", element), ask("getheight", element)));
}

bool is_one_element(const octave_value &value)
{
    return value.class_name() == "strel" && ask("numel", value).double_value() == 1;
}

} // namespace

octave_value_list morphology_function::execute(octave::tree_evaluator &evaluator, int nargout,
                                               const octave_value_list &args)
{
    if (args.length() < 2 || !device_array(args(0)) || !is_one_element(args(1)))
        return table_function::execute(evaluator, nargout, args);

    octave_value_list plain = args;
    plain(1) = described(args(1));
    return blazer::call(row(), plain, nargout, [&](octave_value_list host_args) {
        host_args(1) = args(1);
        return run_host_function(evaluator, nargout, host_args);
    });
}

} // namespace blazer
