// Makes the table's functions known to the interpreter.
#ifndef BLZ_OCTAVE_FUNCTIONS_H
#define BLZ_OCTAVE_FUNCTIONS_H

#include <octave/oct.h>

namespace blazer {

void install_functions(octave::interpreter &interpreter);

} // namespace blazer

#endif
