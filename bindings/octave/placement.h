// What each function of Octave's that has no device version does with a gpuArray.
#ifndef BLZ_OCTAVE_PLACEMENT_H
#define BLZ_OCTAVE_PLACEMENT_H

#include <string>

namespace blazer {

// `section` is as in library.h.

// It is given the gpuArray itself.
bool takes_gpu_arrays(const std::string &name, const std::string &section);
// It shows, stores or describes values: it is given host copies without a warning, and its results
// stay on the host. Any other function is a fallback.
bool is_quiet(const std::string &name, const std::string &section, int nargout);

} // namespace blazer

#endif
