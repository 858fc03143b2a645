#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <new>

namespace volley::detail {

/// A base that has each thread keep the last few `T`s that it freed. Every call makes and frees more of them, or larger
/// ones, than `malloc`'s own per-thread cache holds, and beyond that cache each costs several times as much.
template <class T, std::size_t Kept>
class recycled {
 public:
  static void* operator new(std::size_t bytes) {
    shelf& mine = own_shelf();
    return mine.used > 0 ? mine.kept[--mine.used] : ::operator new(bytes);
  }

  static void operator delete(void* object) {
    shelf& mine = own_shelf();
    if (mine.used == mine.room && !open(mine)) return ::operator delete(object);
    mine.kept[mine.used++] = object;
  }

 private:
  friend T;
  recycled() = default;

  /// Has no destructor, since static objects are freed after the thread's own have gone.
  struct shelf {
    std::size_t used;
    std::size_t room;
    bool was_opened;
    std::array<void*, Kept> kept;
  };

  static shelf& own_shelf() {
    thread_local constinit shelf mine{};
    return mine;
  }

  /// Gives the shelf its room the first time, until the thread ends.
  static bool open(shelf& mine) {
#ifdef __SANITIZE_ADDRESS__
    mine.was_opened = true;  // The sanitizer cannot tell that what lies on the shelf has been freed.
#elif defined(__MINGW32__)
    mine.was_opened = true;  // MinGW frees a thread's variables before it runs their destructors.
#endif
    struct closer {
      ~closer() {
        shelf& mine = own_shelf();
        for (mine.room = 0; mine.used > 0;) ::operator delete(mine.kept[--mine.used]);
      }
    };
    if (mine.was_opened) return false;
    thread_local const closer guard;
    mine.was_opened = true;
    mine.room = Kept;
    return true;
  }
};

/// Lets `std::allocate_shared` recycle.
template <class T>
struct recycling_allocator {
  using value_type = T;
  struct alignas(T) room : recycled<room, 8> {
    std::array<std::byte, sizeof(T)> bytes;
  };

  recycling_allocator() = default;
  template <class Other>
  recycling_allocator(const recycling_allocator<Other>& /*other*/) {}

  T* allocate(std::size_t /*one*/) { return static_cast<T*>(room::operator new(sizeof(T))); }
  void deallocate(T* object, std::size_t /*one*/) { room::operator delete(object); }
  bool operator==(const recycling_allocator&) const = default;
};

template <class T, class... Arguments>
std::shared_ptr<T> make_recycled(Arguments&&... arguments) {
  return std::allocate_shared<T>(recycling_allocator<T>(), std::forward<Arguments>(arguments)...);
}

}  // namespace volley::detail
