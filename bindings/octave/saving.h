// Files hold plain host arrays, which any Octave or MAT reader opens.
#ifndef BLZ_OCTAVE_SAVING_H
#define BLZ_OCTAVE_SAVING_H

#include <octave/oct.h>

namespace blazer {

void install_saving(octave::interpreter &interpreter);

} // namespace blazer

#endif
