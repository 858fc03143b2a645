#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <volley/container/vector.hpp>
#include <volley/detail/core/holder.hpp>
#include <volley/detail/core/pixels.hpp>

namespace volley {

/// Where an image keeps its pixels.
enum class storage : std::uint8_t {
  buffer,
  image,  ///< An OpenCL image object, for other OpenCL code. Slower, and a buffer if the device cannot provide it.
};

namespace detail {

/// Takes the first place in an image's extents, so that numbers without names do not fit.
struct name_width_and_height {
  constexpr name_width_and_height() noexcept {}  // NOLINT(modernize-use-equals-default)
};

/// Any integer, and one that cannot be left out.
struct side {
  template <std::integral I>
  constexpr side(I pixels) : value(static_cast<std::size_t>(pixels)) {}
  constexpr operator std::size_t() const { return value; }

  std::size_t value;
};

}  // namespace detail

/// `{.width = 4, .height = 2}`
struct extent2d {
  detail::name_width_and_height unnamed = {};
  detail::side width;
  detail::side height;
};

/// `{.width = 4, .height = 2, .depth = 3}`
struct extent3d {
  detail::name_width_and_height unnamed = {};
  detail::side width;
  detail::side height;
  detail::side depth;
};

/// Pixels in device memory, and a range in which pixel `(x, y, z)` is element `(z * height + y) * width + x`. If it
/// cannot be made it is empty and `error()` says why. Like a vector, it may be destroyed with work in flight.
template <class T, std::size_t N>
  requires(N == 2 || N == 3)
class image {
  static_assert(detail::check_element<T>());

 public:
  using value_type = T;
  using extent_type = std::conditional_t<N == 2, extent2d, extent3d>;
  using iterator = volley::iterator<T>;
  using const_iterator = volley::iterator<const T>;

  /// Zeroed.
  explicit image(const extent_type& extents, detail::optional_queue queue = {})
      : image(extents, storage::buffer, std::move(queue)) {}
  image(const extent_type& extents, volley::storage kind, detail::optional_queue queue = {}) {
    hold(make(nullptr, in_c_order(extents), kind, std::move(queue)));
  }

  /// A copy of exactly as many pixels, converted to `T`. A plain host range is done with when this returns.
  template <detail::range_like R>
  image(R&& pixels, const extent_type& extents, detail::optional_queue queue = {})
      : image(std::forward<R>(pixels), extents, storage::buffer, std::move(queue)) {}
  template <detail::range_like R>
  image(R&& pixels, const extent_type& extents, volley::storage kind, detail::optional_queue queue = {})
      : image(elements_of(std::forward<R>(pixels)), in_c_order(extents), kind, std::move(queue)) {}

  /// A copy of `T pixels[height][width]` or `T pixels[depth][height][width]`.
  template <detail::nested_array A>
    requires(std::rank_v<A> == N)
  explicit image(const A& pixels, detail::optional_queue queue = {})
      : image(pixels, storage::buffer, std::move(queue)) {}
  template <detail::nested_array A>
    requires(std::rank_v<A> == N)
  image(const A& pixels, volley::storage kind, detail::optional_queue queue = {})
      : image(detail::array_elements(pixels), detail::array_extents<A>(), kind, std::move(queue)) {}

  image(image&& other) noexcept { *this = std::move(other); }
  image& operator=(image&& other) noexcept {
    const detail::sequence taken = other.pixels_;
    other.hold(detail::no_pixels(taken));
    hold(taken);
    return *this;
  }
  ~image() = default;
  [[nodiscard]] image clone() const { return image(*this, extents(), storage(), queue()); }

  [[nodiscard]] std::size_t width() const { return detail::extent_of(pixels_, N - 1); }
  [[nodiscard]] std::size_t height() const { return detail::extent_of(pixels_, N - 2); }
  [[nodiscard]] std::size_t depth() const { return N == 3 ? detail::extent_of(pixels_, 0) : 1; }
  [[nodiscard]] extent_type extents() const {
    if constexpr (N == 2) {
      return {.width = width(), .height = height()};
    } else {
      return {.width = width(), .height = height(), .depth = depth()};
    }
  }
  [[nodiscard]] std::size_t size() const { return pixels_.size().high(); }
  [[nodiscard]] bool empty() const { return size() == 0; }

  [[nodiscard]] command_queue queue() const { return detail::inside::make<command_queue>(pixels_.origin().queue); }
  /// What it got, which may not be what was asked for.
  [[nodiscard]] volley::storage storage() const {
    return detail::is_image_object(pixels_) ? storage::image : storage::buffer;
  }
  /// The buffer or the image object. Null if there is no storage. Owned by the library.
  [[nodiscard]] cl_mem native() const { return detail::handle_of(pixels_); }

  /// Why it could not be made, or else the first failure that is known to have marked it. Never waits.
  [[nodiscard]] volley::error error() const { return detail::pixels_failure(pixels_); }
  void clear_error() { detail::clear_pixels_failure(pixels_); }

  /// Indexed in C order: `(y, x)` or `(z, y, x)`.
  [[nodiscard]] volley::view<T, N> view() { return detail::inside::make<volley::view<T, N>>(pixels_); }
  [[nodiscard]] volley::view<const T, N> view() const {
    return detail::inside::make<volley::view<const T, N>>(pixels_);
  }
  [[nodiscard]] iterator begin() { return view().begin(); }
  [[nodiscard]] iterator end() { return view().end(); }
  [[nodiscard]] const_iterator begin() const { return view().begin(); }
  [[nodiscard]] const_iterator end() const { return view().end(); }

 private:
  using c_extents = std::array<std::size_t, N>;

  image(const detail::sequence& contents, const c_extents& extents, volley::storage kind,
        detail::optional_queue queue) {
    hold(make(&contents, extents, kind, std::move(queue)));
  }

  void hold(detail::sequence pixels) {
    identity_.will_change();
    pixels_ = std::move(pixels);
    identity_.hold(pixels_);
  }

  static detail::sequence make(const detail::sequence* contents, const c_extents& extents, volley::storage kind,
                               detail::optional_queue queue) {
    return detail::make_pixels(N == 2 ? "image2d" : "image3d", detail::type_of<T>(), extents, contents,
                               kind == storage::image, std::move(queue.state));
  }

  template <class R>
  static detail::sequence elements_of(R&& pixels) {
    if constexpr (detail::nested_array<std::remove_reference_t<R>>) {
      return detail::array_elements(pixels);
    } else {
      return detail::elements_of(std::forward<R>(pixels));
    }
  }

  static c_extents in_c_order(const extent_type& extents) {
    if constexpr (N == 2) {
      return {extents.height, extents.width};
    } else {
      return {extents.depth, extents.height, extents.width};
    }
  }

  detail::sequence pixels_;
  detail::holder identity_;
};

template <class T>
using image2d = image<T, 2>;
template <class T>
using image3d = image<T, 3>;

}  // namespace volley
