// gpuArray and gather.
#ifndef BLZ_OCTAVE_TRANSFERS_H
#define BLZ_OCTAVE_TRANSFERS_H

#include <octave/oct.h>

namespace blazer {

void install_transfers(octave::interpreter &interpreter);

} // namespace blazer

#endif
