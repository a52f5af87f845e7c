// The entry point of __blazer__.oct, which PKG_ADD calls.
#include "call.h"
#include "convert.h"
#include "functions.h"
#include "gpu_array.h"

#include <octave/interpreter.h>

DEFMETHOD_DLD(__blazer__, interpreter, args, nargout,
              "Internal: installs gpuArray, then calls the function that its first input names.")
{
    static bool installed = false;

    if (!installed) {
        installed = true;
        interpreter.mlock();
        blazer::gpu_array::register_type(interpreter.get_type_info());
        blazer::install_operators(interpreter.get_type_info());
        blazer::install_functions(interpreter);
        blazer::collect_warnings();
    }
    if (args.empty())
        return {};

    const std::string name = args(0).xstring_value("__blazer__: the first input must be a name");
    return blazer::call(blazer::function_named(name.c_str()), args.slice(1, args.length() - 1),
                        nargout);
}
