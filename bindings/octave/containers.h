// The gpuArrays within cells, structs, old-style objects and anonymous functions.
#ifndef BLZ_OCTAVE_CONTAINERS_H
#define BLZ_OCTAVE_CONTAINERS_H

#include <octave/oct.h>

#include <functional>

namespace blazer {

using array_change = std::function<octave_value(const octave_value &)>;

// Whether what an anonymous function has captured counts as its contents.
enum class captures { left_alone, included };

// The value with `change` applied to each gpuArray in it, at any depth; undefined if it has none.
octave_value with_arrays_changed(const octave_value &value, const array_change &change,
                                 captures reach);

// Leaves anonymous functions alone: they are the user's code, and keep their gpuArrays.
octave_value_list gathered_throughout(const octave_value_list &values);

// Starts to compute every gpuArray in the values.
void evaluate_throughout(const octave_value_list &values);

// Looks at the cell's own items only.
bool is_cell_with_array(const octave_value &value);

} // namespace blazer

#endif
