// cat, and horzcat and vertcat, which serve Octave's brackets too.
#ifndef BLZ_OCTAVE_JOINS_H
#define BLZ_OCTAVE_JOINS_H

#include "table_function.h"

namespace blazer {

class join_function : public table_function {
public:
    using table_function::table_function;

    octave_value_list execute(octave::tree_evaluator &evaluator, int nargout,
                              const octave_value_list &args) override;
};

// Due once horzcat is installed.
void join_host_rows_by_method(octave::interpreter &interpreter);

} // namespace blazer

#endif
