#pragma once

#include <utility>

namespace volley::detail {

/// The library's own way into its public classes.
struct inside {
  template <class Public>
  static const auto& state(const Public& object) {
    return object.state_;
  }

  template <class Public, class... Parts>
  static Public make(Parts&&... parts) {
    return Public(std::forward<Parts>(parts)...);
  }
};

}  // namespace volley::detail
