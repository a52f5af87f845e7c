// Every other function of Octave and its packages: given a gpuArray, it runs on host copies.
#ifndef BLZ_OCTAVE_LONG_TAIL_H
#define BLZ_OCTAVE_LONG_TAIL_H

#include <octave/oct.h>

namespace blazer {

// Due after the device functions are installed.
void install_long_tail(octave::interpreter &interpreter);
// Takes in the folders that have joined the path since.
void extend_long_tail(octave::interpreter &interpreter);

} // namespace blazer

#endif
