#pragma once

#include <array>
#include <cstddef>
#include <memory>

namespace volley::detail {

/// Keeps the last few objects that a thread freed. A call makes and frees more nodes at once than `malloc`'s own
/// per-thread cache holds, and beyond that cache each costs several times as much.
template <class T>
struct recycling_allocator {
  using value_type = T;

  recycling_allocator() = default;
  template <class Other>
  explicit recycling_allocator(const recycling_allocator<Other>& /*other*/) {}

  T* allocate(std::size_t number) {
    shelf& mine = own_shelf();
    return number == 1 && mine.used > 0 ? mine.kept[--mine.used] : std::allocator<T>().allocate(number);
  }

  void deallocate(T* object, std::size_t number) {
    shelf& mine = own_shelf();
    if (number != 1 || mine.closed || mine.used == mine.kept.size())
      return std::allocator<T>().deallocate(object, number);
    if (mine.used == 0) close_with_thread();
    mine.kept[mine.used++] = object;
  }

  bool operator==(const recycling_allocator&) const = default;

 private:
  /// Has no destructor, since static objects free nodes after the thread's own have gone.
  struct shelf {
    std::array<T*, 64> kept;
    std::size_t used;
    bool closed;
  };

  static shelf& own_shelf() {
    thread_local constinit shelf mine{};
    return mine;
  }

  static void close_with_thread() {
    struct closer {
      ~closer() {
        shelf& mine = own_shelf();
        for (mine.closed = true; mine.used > 0;) std::allocator<T>().deallocate(mine.kept[--mine.used], 1);
      }
    };
    thread_local const closer guard;
  }
};

}  // namespace volley::detail
