// Blazer for C++17: arrays as values, with operators, indexing and exceptions. Link with -lblazer.
//
// Operators act on each element, by M's rules for types and sizes. Subscripts and dimensions count
// from 0, and storage is column-major. A failure throws blz::error, and changes no array.
#ifndef BLAZER_HPP
#define BLAZER_HPP

#include "blazer/cpp/array.hpp"
#include "blazer/cpp/elementwise.hpp"
#include "blazer/cpp/functions.hpp"
#include "blazer/cpp/indexing.hpp"

#endif
