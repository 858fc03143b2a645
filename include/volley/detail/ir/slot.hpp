#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include <volley/detail/ir/term.hpp>

namespace volley::detail {

class trace;

/// What this thread is tracing, if anything.
extern constinit thread_local trace* live_trace;

#ifdef _WIN32
bool is_tracing();  // A DLL cannot export a thread-local variable.
#else
inline bool is_tracing() { return live_trace != nullptr; }
#endif

/// The state of a traced value: a C++ variable whose reads and assignments the live trace follows.
class slot {
 public:
  struct link;
  struct part_list;
  /// Makes the object of a part, whose slot gets the link.
  using part_maker = std::shared_ptr<void> (*)(link*);

  /// With `is_element`, `value` is a load from a writable view, and `store` writes there.
  explicit slot(term value, bool is_element = false)
      : value_(std::move(value)), serial_(is_tracing() ? next_serial() : 0), is_element_(is_element) {}
  /// Has no value of its own, but stands for a part of another. It owns the link.
  explicit slot(link* to) : link_(to) {}
  slot(const slot& other) : slot(other.read()) {}
  slot& operator=(const slot&) = delete;
  ~slot() {
    if (link_ != nullptr || parts_ != nullptr) release();
  }

  [[nodiscard]] term read() const { return is_plain() ? value_ : read_with_care(); }
  void assign(term value);
  /// An assignment to a temporary, which only a view's element takes.
  void store(const term& value) const;
  [[nodiscard]] bool is_element() const { return is_element_; }

  /// The object for a member or an element. It lives as long as the trace or, if there is none, as this.
  [[nodiscard]] void* part(const selector& which, part_maker make) const;

 private:
  friend class trace;

  static std::uint64_t next_serial();
  [[nodiscard]] bool is_plain() const { return serial_ == 0 && link_ == nullptr && !is_tracing(); }
  [[nodiscard]] term read_with_care() const;
  void release() noexcept;

  term value_;
  /// When in which trace it was made, or 0 if in none.
  std::uint64_t serial_ = 0;
  link* link_ = nullptr;
  mutable part_list* parts_ = nullptr;
  bool is_element_ = false;
};

}  // namespace volley::detail
