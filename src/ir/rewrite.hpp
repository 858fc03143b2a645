#pragma once

#include <functional>
#include <span>
#include <unordered_map>

#include "ir/node.hpp"

namespace volley::detail {

/// Copies terms with some of their nodes replaced. What does not depend on those is shared, also between the terms that
/// one rewriter is given.
class rewriter {
 public:
  /// Gets a node and what has become of its operands. Gives null to leave it to the rewriter.
  using rule = std::function<term(const node& original, std::span<const term> operands)>;

  explicit rewriter(rule special = nullptr) : special_(std::move(special)) {}

  rewriter& replace(const term& original, term with);
  term operator()(const term& original);

 private:
  rule special_;
  /// The original is kept, so that no other node gets its address.
  std::unordered_map<const node*, std::pair<term, term>> done_;
};

/// Makes the faults below `value` that name no call yet name this one.
term naming_faults(const term& value, const char* call);

}  // namespace volley::detail
