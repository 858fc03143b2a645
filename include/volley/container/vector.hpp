#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <utility>

#include <volley/container/view.hpp>
#include <volley/detail/core/device_array.hpp>
#include <volley/range/make_iterator.hpp>

namespace volley {

struct uninitialized_t {};
/// Asks a constructor to leave the elements as they come.
inline constexpr uninitialized_t uninitialized{};

template <class T>
class vector;

namespace detail {

template <class T>
inline constexpr bool is_own_vector<vector<T>> = true;

struct clone_it_or_capture_its_view {};
inline clone_it_or_capture_its_view copy_advice;

/// A member function's last argument, which may be left out.
struct optional_queue {
  optional_queue() = default;
  template <queue_like Queue>
  optional_queue(const Queue& given) : state(queue_traits<Queue>::open(given)) {}

  queue_ptr state;
};

template <class T>
sequence zeros(std::size_t size) {
  // As an argument the zero shares `fill`'s kernel, but a large one would not fit.
  const std::array<std::byte, sizeof(T)> bytes{};
  return repeated(sizeof(T) <= 256 ? constant(type_of<T>(), bytes.data()) : zero_of(type_of<T>()), size);
}

}  // namespace detail

/// Elements in device memory. If it cannot be made it is empty and `error()` says why. It may be destroyed or changed
/// with work in flight: work, iterators and views keep the old storage alive.
template <class T>
class vector {
  static_assert(detail::check_element<T>());
  using on = detail::optional_queue;

 public:
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using iterator = volley::iterator<T>;
  using const_iterator = volley::iterator<const T>;
  using reverse_iterator = iterator;
  using const_reverse_iterator = const_iterator;

  vector() : vector(0, uninitialized) {}
  explicit vector(const command_queue& queue) : vector(0, uninitialized, queue) {}
  /// Zeroed.
  explicit vector(std::size_t size, detail::optional_queue queue = {})
      : vector(detail::zeros<T>(size), std::move(queue)) {}
  vector(std::size_t size, const T& value, detail::optional_queue queue = {})
      : vector(detail::repeated(detail::term_of(value), size), std::move(queue)) {}
  template <detail::symbolic X>
  vector(std::size_t size, const X& value, detail::optional_queue queue = {})
      : vector(detail::repeated(detail::value_term(value), size), std::move(queue)) {}
  vector(std::size_t size, uninitialized_t /*tag*/, detail::optional_queue queue = {})
      : state_("vector", detail::type_of<T>(), size, std::move(queue.state)) {}
  /// A copy, converted to `T`. A plain host range is done with when this returns.
  template <detail::range_like R>
    requires(!std::same_as<std::remove_cvref_t<R>, vector>)
  explicit vector(R&& elements, detail::optional_queue queue = {})
      : vector(detail::elements_of(std::forward<R>(elements)), std::move(queue)) {}
  vector(const vector& elements, detail::optional_queue queue)
      : vector(detail::elements_of(elements), std::move(queue)) {}
  template <detail::end_like First, detail::end_like Last>
  vector(const First& first, const Last& last, detail::optional_queue queue = {})
      : vector(detail::elements_of(subrange(first, last)), std::move(queue)) {}
  vector(std::initializer_list<T> elements, detail::optional_queue queue = {})
      : vector(detail::elements_of(elements), std::move(queue)) {}

  /// @cond
#ifdef __clang__
  __attribute__((unavailable("use v.clone(), or in a function capture its view, as in [x = v.view()]"))) vector(
      const vector&);
#else
  // An unavailable constructor would count as one that copies, so the advice is in the signature.
  vector(const vector&, detail::clone_it_or_capture_its_view& = detail::copy_advice) = delete;
#endif
  /// @endcond
  vector& operator=(const vector&) = delete;
  vector(vector&&) noexcept = default;
  vector& operator=(vector&&) noexcept = default;
  ~vector() = default;
  [[nodiscard]] vector clone() const { return vector(*this, queue()); }

  [[nodiscard]] std::size_t size() const { return state_.size(); }
  [[nodiscard]] std::size_t capacity() const { return state_.capacity(); }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] command_queue queue() const { return detail::inside::make<command_queue>(state_.queue()); }
  /// Null if there is no storage. Owned by the library.
  [[nodiscard]] cl_mem native() const { return state_.buffer(); }

  /// Why it could not be made, or else the first failure that is known to have marked it. Never waits.
  [[nodiscard]] volley::error error() const { return state_.failure(); }
  void clear_error() { state_.clear_failure(); }

  [[nodiscard]] iterator begin() { return at(0); }
  [[nodiscard]] iterator end() { return at(size()); }
  [[nodiscard]] const_iterator begin() const { return at(0); }
  [[nodiscard]] const_iterator end() const { return at(size()); }
  [[nodiscard]] const_iterator cbegin() const { return at(0); }
  [[nodiscard]] const_iterator cend() const { return at(size()); }
  [[nodiscard]] reverse_iterator rbegin() { return volley::make_reverse_iterator(end()); }
  [[nodiscard]] reverse_iterator rend() { return volley::make_reverse_iterator(begin()); }
  [[nodiscard]] const_reverse_iterator rbegin() const { return crbegin(); }
  [[nodiscard]] const_reverse_iterator rend() const { return crend(); }
  [[nodiscard]] const_reverse_iterator crbegin() const { return volley::make_reverse_iterator(cend()); }
  [[nodiscard]] const_reverse_iterator crend() const { return volley::make_reverse_iterator(cbegin()); }
  [[nodiscard]] volley::view<T, 1> view() { return make_view(*this); }
  [[nodiscard]] volley::view<const T, 1> view() const { return make_view(*this); }

  template <class Index>
  auto operator[](const Index& /*index*/) const {
    static_assert(detail::never<Index>,
                  "a device vector cannot be indexed: use vl::read(v.begin() + i) on the host, and in a function "
                  "capture its view, as in [x = v.view()]");
  }

  // The modifiers are calls on the queue that they are given, or else on the vector's. The size changes at once, unless
  // the call is refused: then the vector stays as it was.

  future<void> reserve(std::size_t least, const on& queue = {}) {
    return reallocate("reserve", std::max(least, capacity()), queue);
  }
  future<void> shrink_to_fit(const on& queue = {}) { return reallocate("shrink_to_fit", size(), queue); }
  void clear(const on& /*queue*/ = {}) { state_.clear(); }

  future<void> resize(std::size_t wanted) { return resize_with(detail::zeros<T>(wanted), {}); }
  template <detail::queue_like Queue>
  future<void> resize(std::size_t wanted, const Queue& queue) {
    return resize_with(detail::zeros<T>(wanted), queue);
  }
  future<void> resize(std::size_t wanted, const T& value, const on& queue = {}) {
    return resize_with(detail::repeated(detail::term_of(value), wanted), queue);
  }

  future<void> assign(std::size_t copies, const T& value, const on& queue = {}) {
    return assign(views::constant(value, copies), queue);
  }
  future<void> assign(std::initializer_list<T> elements, const on& queue = {}) {
    return change("assign", 0, size(), detail::elements_of(elements), queue);
  }
  template <detail::range_like R>
  future<void> assign(R&& elements, const on& queue = {}) {
    return change("assign", 0, size(), detail::elements_of(std::forward<R>(elements)), queue);
  }
  template <detail::end_like First, detail::end_like Last>
  future<void> assign(const First& first, const Last& last, const on& queue = {}) {
    return assign(subrange(first, last), queue);
  }

  future<void> push_back(const T& value, const on& queue = {}) {
    return change("push_back", size(), 0, detail::repeated(detail::term_of(value), 1), queue);
  }
  template <detail::symbolic X>
  future<void> push_back(const X& value, const on& queue = {}) {
    return change("push_back", size(), 0, detail::repeated(detail::value_term(value), 1), queue);
  }
  future<void> pop_back(const on& queue = {}) { return change("pop_back", size() - 1, 1, detail::zeros<T>(0), queue); }

  future<iterator> insert(const const_iterator& before, const T& value, const on& queue = {}) {
    return insert(before, std::size_t{1}, value, queue);
  }
  future<iterator> insert(const const_iterator& before, std::size_t copies, const T& value, const on& queue = {}) {
    return change_at("insert", before, before, detail::repeated(detail::term_of(value), copies), queue);
  }
  future<iterator> insert(const const_iterator& before, std::initializer_list<T> elements, const on& queue = {}) {
    return insert(before, elements.begin(), elements.end(), queue);
  }
  template <detail::end_like First, detail::end_like Last>
  future<iterator> insert(const const_iterator& before, const First& first, const Last& last, const on& queue = {}) {
    return change_at("insert", before, before, detail::elements_of(subrange(first, last)), queue);
  }

  future<iterator> erase(const const_iterator& gone, const on& queue = {}) { return erase(gone, gone + 1, queue); }
  future<iterator> erase(const const_iterator& first, const const_iterator& last, const on& queue = {}) {
    return change_at("erase", first, last, detail::zeros<T>(0), queue);
  }

  void swap(vector& other) noexcept { std::swap(state_, other.state_); }
  friend void swap(vector& left, vector& right) noexcept { left.swap(right); }

 private:
  friend struct detail::inside;
  explicit vector(detail::device_array array) : state_(std::move(array)) {}
  vector(const detail::sequence& contents, detail::optional_queue queue)
      : state_("vector", detail::type_of<T>(), contents, std::move(queue.state)) {}

  [[nodiscard]] iterator at(std::size_t index) const {
    return detail::inside::make<iterator>(detail::cursor{state_.array(), index});
  }

  template <class Body>
  auto modify(const char* name, const on& queue, const Body& body) {
    return detail::perform(name, queue.state ? queue.state : state_.queue(), body);
  }

  future<void> reallocate(const char* name, std::size_t wanted, const on& queue) {
    return modify(name, queue, [&](detail::call& self) { state_.reallocate(self, wanted); });
  }

  future<void> resize_with(const detail::sequence& filler, const on& queue) {
    const std::size_t kept = std::min(size(), filler.size().high());
    return change("resize", kept, size() - kept, filler.drop(kept), queue);
  }

  future<void> change(const char* name, std::size_t first, std::size_t erased, const detail::sequence& inserted,
                      const on& queue) {
    return modify(name, queue, [&](detail::call& self) { state_.splice(self, first, erased, inserted); });
  }

  future<iterator> change_at(const char* name, const const_iterator& first, const const_iterator& last,
                             const detail::sequence& inserted, const on& queue) {
    return modify(name, queue, [&](detail::call& self) {
      const auto [index, erased] = state_.part_between(self, detail::inside::state(first), detail::inside::state(last));
      state_.splice(self, index, erased, inserted);
      return detail::open_position(at(index));
    });
  }

  detail::device_array state_;
};

template <detail::range_like R>
vector(R&&, detail::optional_queue = {}) -> vector<detail::range_value_t<R>>;

/// A vector over the first `size` elements of a buffer of the user's, which it shares.
template <element T>
vector<T> adopt(cl_mem buffer, std::size_t size, const command_queue& queue) {
  return detail::inside::make<vector<T>>(
      detail::device_array::adopted(detail::type_of<T>(), buffer, size, detail::inside::state(queue)));
}

namespace detail {

template <class T>
struct capture_traits<vector<T>> {
  static term capture(const vector<T>& captured) { return pointer_to(elements_of(captured), true); }
};

}  // namespace detail
}  // namespace volley
