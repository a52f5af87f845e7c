// Lets Octave's arrayfun stand in for the device's.
#ifndef BLZ_OCTAVE_HOST_ARRAYFUN_H
#define BLZ_OCTAVE_HOST_ARRAYFUN_H

#include "mlang/mlang.h"

#include <octave/oct.h>

namespace blazer {

// Octave's arrayfun expands no singleton dimensions, and takes no gpuArray from the function. The
// arguments of any other function are left alone.
octave_value_list ready_for_host(const blz_m_function &function, octave_value_list args);

} // namespace blazer

#endif
