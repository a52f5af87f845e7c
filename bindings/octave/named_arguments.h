// MATLAB's f (X, Name=VALUE), which Octave takes for an assignment whose value is passed on.
#ifndef BLZ_OCTAVE_NAMED_ARGUMENTS_H
#define BLZ_OCTAVE_NAMED_ARGUMENTS_H

#include "mlang/mlang.h"

#include <octave/oct.h>

namespace blazer {

// Turns each trailing Name=VALUE that names an option of the function into a text and a value, and
// clears the variable that the assignment has made.
octave_value_list with_names_spelt_out(octave::tree_evaluator &evaluator,
                                       const blz_m_function &function,
                                       const octave_value_list &args);

} // namespace blazer

#endif
