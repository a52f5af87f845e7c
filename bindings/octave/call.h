// Calls a function of the library's table with Octave's values.
#ifndef BLZ_OCTAVE_CALL_H
#define BLZ_OCTAVE_CALL_H

#include "mlang/mlang.h"

#include <octave/oct.h>

#include <functional>

namespace blazer {

// Does the same on the host, given the gathered arguments.
using host_version = std::function<octave_value_list(const octave_value_list &)>;

octave_value_list call(const blz_m_function &function, const octave_value_list &args, int nargout,
                       const host_version &on_host, bool is_static = false);
// The host's version is Octave's function of the same name.
octave_value_list call(const blz_m_function &function, const octave_value_list &args, int nargout);

// The name must be in the table.
const blz_m_function &function_named(const char *name);

} // namespace blazer

#endif
