#include "primitive/stencil/packed_bytes.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <volley/core/element.hpp>

#include "ir/indices.hpp"

namespace volley::detail {
namespace {

constexpr std::size_t word_bytes = 4;

bool has_whole_words(const tensor& image) {
  const sequence& bytes = image.memory;
  const auto [channels, channel_stride] = image.axes[channel_axis];
  const auto is_aligned = [&](std::size_t axis) {
    return image.axes[axis].extent == 1 || image.axes[axis].stride % word_bytes == 0;
  };
  return bytes.array() != nullptr && bytes.array()->memory()->is_buffer() && bytes.offset().known() &&
         bytes.offset().low() % word_bytes == 0 && image.axes[x_axis].stride == channels &&
         (channels == 1 || channel_stride == 1) && image.axes[x_axis].extent * channels % word_bytes == 0 &&
         is_aligned(z_axis) && is_aligned(y_axis);
}

tensor in_words(tensor image, const type& word) {
  const array_backing& array = *image.memory.array();
  const sequence all = array_over(word, array.memory(), array.size() / word_bytes, image.memory.origin());
  image.memory =
      all.within({image.memory.offset().low() / word_bytes, image.span() / word_bytes, image.memory.part().touched});
  for (const std::size_t axis : {z_axis, y_axis})
    image.axes[axis].stride = divide_up(image.axes[axis].stride, word_bytes);
  image.axes[x_axis] = {image.axes[x_axis].extent * image.axes[channel_axis].extent / word_bytes, 1};
  image.axes[channel_axis] = {1, 1};
  return image;
}

term shifted(const term& word, const char* direction, std::size_t bytes) {
  const type& bits = unsigned_type(word_bytes);
  return operate(bits, direction, reinterpret(bits, word), literal(bits, static_cast<std::int64_t>(8 * bytes)));
}

/// The little-endian word with that byte as its highest. Such words compare as their bytes do, whatever lies below.
term on_top(const term& word, std::size_t byte) {
  return reinterpret(type_of(word), shifted(word, "<<", word_bytes - 1 - byte));
}

term word_of(std::span<const term, word_bytes> tops) {
  const type& bits = unsigned_type(word_bytes);
  term all = literal(bits, 0);
  for (std::size_t byte = 0; byte < word_bytes; ++byte)
    all = operate(bits, "|", all, shifted(shifted(tops[byte], ">>", word_bytes - 1), "<<", byte));
  return reinterpret(type_of(tops[0]), all);
}

}  // namespace

std::optional<stencil_job> extremes_in_words(const filter_area& bytes, bool takes_greatest) {
  const type& sample = bytes.in.memory.element();
  const std::size_t channels = bytes.channels();
  const std::size_t reach = bytes.radius[x_axis] * channels;
  const bool is_constant = bytes.edges.mode == border_mode::constant;
  if (std::endian::native != std::endian::little || sample.size != 1 || !sample.is_integer() ||
      &bytes.out.memory.element() != &sample || bytes.out.size() == 0 || bytes.radius[z_axis] != 0 ||
      std::max(bytes.radius[y_axis], reach) > word_bytes || (is_constant && channels > 1) ||
      !has_whole_words(bytes.in) || !has_whole_words(bytes.out))
    return std::nullopt;

  const type& word = scalar_type(sample.kind, word_bytes);
  filter_area words{in_words(bytes.in, word), in_words(bytes.out, word), bytes.edges, {0, bytes.radius[y_axis], 1}};
  if (bytes.edges.mode != border_mode::wrap) {
    // Repeating an edge adds nothing, and neither does the value that never wins.
    const std::int64_t lowest = sample.kind == type_kind::signed_integer ? -128 : 0;
    const term outside =
        is_constant ? bytes.outside(index_literal(0)) : literal(sample, takes_greatest ? lowest : lowest + 255);
    const term top = on_top(convert(word, outside), 0);
    words.edges = {border_mode::constant, word_of(std::array{top, top, top, top})};
  }
  const auto extremes = [=, down = static_cast<std::int64_t>(bytes.radius[y_axis])](const positional& load) {
    const auto offset = [](std::int64_t value) { return literal(type_of<std::int64_t>(), value); };
    const auto take = [&](term& best, const term& next) {
      best = !best ? next : takes_greatest ? maximum(best, next) : minimum(best, next);
    };
    std::array<term, word_bytes> results;
    for (std::int64_t y = -down; y <= down; ++y) {
      std::array<term, 3> row;
      for (std::size_t x = 0; x < row.size(); ++x)
        row.at(x) = load(std::array{offset(0), offset(y), offset(static_cast<std::int64_t>(x) - 1)});
      // A row's own extremes come first, so that the results above and below share them.
      for (std::size_t lane = 0; lane < word_bytes; ++lane) {
        term across;
        for (std::size_t at = word_bytes + lane - reach; at <= word_bytes + lane + reach; at += channels)
          take(across, on_top(row.at(at / word_bytes), at % word_bytes));
        take(results.at(lane), across);
      }
    }
    return word_of(results);
  };
  return stencil_job{.area = words, .function = extremes, .wants_long_columns = true};
}

}  // namespace volley::detail
