// Adds the device's forms to the help of Octave's functions.
#ifndef BLZ_OCTAVE_HELP_H
#define BLZ_OCTAVE_HELP_H

#include <octave/oct.h>

namespace blazer {

void install_help(octave::interpreter &interpreter);

} // namespace blazer

#endif
