#pragma once

#include "ir/node.hpp"

// Ranges and functions that have been traced for good. They hold only terms, and so nothing that could change or dangle
// once the call that made them has returned.
namespace volley::detail {

/// What a range does at `position`. Where it cannot load or store, that term is null or has failed.
struct traced_range {
  term position;
  term load;
  term value = {};
  term store = {};
};

sequence range_of(const type& element, const count& size, lineage origin, traced_range traced);
unary function_of(term argument, term body);
binary function_of(term left, term right, term body);

sequence frozen(const sequence& elements);
unary frozen(const unary& function, const type& argument);
binary frozen(const binary& function, const type& first, const type& second);

}  // namespace volley::detail
