// Functions of Octave's that need a little help with gpuArrays.
#ifndef BLZ_OCTAVE_AMENDMENTS_H
#define BLZ_OCTAVE_AMENDMENTS_H

#include <octave/oct.h>

namespace blazer {

void install_amendments(octave::interpreter &interpreter);

} // namespace blazer

#endif
