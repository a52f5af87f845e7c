// Octave's sparse matrices, to and from the library's. Octave has none in single precision.
#ifndef BLZ_OCTAVE_SPARSE_H
#define BLZ_OCTAVE_SPARSE_H

#include "call.h"

#include <octave/oct.h>

namespace blazer {

// Beside a sparse matrix, Octave's diagonal and permutation matrices are not made full.
bool stays_sparse(const octave_value &value, const octave_value_list &args);
octave_value as_sparse(const octave_value &value);
// Points into the value.
blz_m_columns columns_of(const octave_value &sparse);
octave_value upload_sparse(const blz_m_value &host, blz_device *device);
// Singles become doubles.
octave_value download_sparse(blz_array *array);
// Octave cannot mix singles with sparse matrices. Beside one they are passed as doubles, and a full
// first result becomes single.
octave_value_list run_beside_sparse(const host_version &on_host, octave_value_list args);
// A fallback's sparse result becomes single again if a sparse argument was.
octave_value in_precision_of(const octave_value_list &args, const octave_value &result);
// In the type that holds `type` on the host, whatever its values.
octave_value with_sparse_type(const octave_value &host, blz_type type);

} // namespace blazer

#endif
