// blazer.compat: answers a program's probes for MATLAB and its Parallel Computing Toolbox.
#ifndef BLZ_OCTAVE_COMPAT_H
#define BLZ_OCTAVE_COMPAT_H

#include <octave/oct.h>

namespace blazer {

octave_value_list control_compat(octave::interpreter &interpreter, const octave_value_list &args,
                                 int nargout);

} // namespace blazer

#endif
