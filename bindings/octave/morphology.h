// imdilate and imerode, which take the image package's strel objects.
#ifndef BLZ_OCTAVE_MORPHOLOGY_H
#define BLZ_OCTAVE_MORPHOLOGY_H

#include "table_function.h"

namespace blazer {

class morphology_function : public table_function {
public:
    using table_function::table_function;

    octave_value_list execute(octave::tree_evaluator &evaluator, int nargout,
                              const octave_value_list &args) override;
};

} // namespace blazer

#endif
