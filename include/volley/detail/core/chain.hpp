#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <volley/detail/core/call.hpp>

// The untyped half of recorded chains.
namespace volley::detail {

/// One of the things on the device that a future's value is made of.
using form_part = std::variant<term, count, sequence>;
using form_parts = std::vector<form_part>;

class chain_state;
using chain_ptr = std::shared_ptr<chain_state>;

/// This thread's calls are recorded while it lives.
class recorder {
 public:
  /// A null queue is that of the first call.
  explicit recorder(queue_ptr queue);
  recorder(const recorder&) = delete;
  recorder& operator=(const recorder&) = delete;
  ~recorder();

  /// What the futures of the parameters belong to.
  [[nodiscard]] operation_ptr operation() const;
  /// Parts of the same types, which have an argument's values in each run.
  form_parts parameters(const form_parts& like);
  /// If the results `are_carried`, they have the types of the parameters.
  chain_ptr finish(const form_parts& results, bool are_carried);

 private:
  struct state;
  std::unique_ptr<state> state_;
};

/// What a call of a chain is to do.
struct chain_request {
  form_parts arguments;
  std::size_t turns = 1;
  /// Over the parameters: whether to go on. With one, the results are followed by the number of runs.
  term condition = {};
};

/// Gives the results.
form_parts run_chain(call& self, const chain_ptr& chain, const chain_request& request);
const queue_ptr& queue_of(const chain_state& chain);
error failure_of(const chain_state& chain);
std::string description_of(chain_state& chain);

}  // namespace volley::detail
