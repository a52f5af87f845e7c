// The source of a function that has no file of its own, from Octave's parse of it.
#ifndef BLZ_OCTAVE_LISTING_H
#define BLZ_OCTAVE_LISTING_H

#include <octave/oct.h>
#include <octave/ov-usr-fcn.h>

#include <string>

namespace blazer {

// Each statement is on the line where it was written, so that messages can name that line.
std::string listing_of(octave_user_function &function);

} // namespace blazer

#endif
