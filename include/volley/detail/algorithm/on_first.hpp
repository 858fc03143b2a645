#pragma once

#include <utility>

#include <volley/detail/ir/term.hpp>

namespace volley::detail {

/// A relation between keys, as one between pairs of a key and a value.
inline binary on_first(binary relation) {
  return [relation = std::move(relation)](const term& left, const term& right) {
    return relation(member(left, 0), member(right, 0));
  };
}

}  // namespace volley::detail
