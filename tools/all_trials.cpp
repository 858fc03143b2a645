#include "all_trials.hpp"

#include <cstdint>
#include <volley/volley.hpp>

#include "check/trials.hpp"

namespace volley::tools {
namespace {

using detail::make_trial;
using detail::trial;
using detail::trials::middle_of;
using word = std::uint32_t;
using words = std::vector<word>;

constexpr std::size_t line_length = 101;

/// Not an order that a radix sort could serve.
constexpr auto flipped_less = [](auto a, auto b) { return !((a ^ 0x55U) >= (b ^ 0x55U)); };

template <class T>
trial map_trial() {
  static constexpr auto scaled = [](auto x) { return x * 3U + 1U; };
  return make_trial<T>(
      "map", {"map"}, [](auto& in, auto& out) { return volley::transform(in, out, scaled); },
      [](auto& in, auto& out) {
        std::ranges::transform(in, out.begin(), [](T x) { return static_cast<T>(scaled(x)); });
      });
}

/// Keeps the result where it is checked, and gives the call's own future.
auto kept_in(auto& out, const auto& found) {
  volley::write(out.begin(), found);
  return found;
}

template <class T>
trial reduce_trial() {
  return make_trial<T>(
      "reduce", {"reduce"}, [](auto& in, auto& out) { return kept_in(out, volley::reduce(in)); },
      [](auto& in, auto& out) { out[0] = std::accumulate(in.begin(), in.end(), T{0}, std::plus<T>()); });
}

template <class T>
trial merge_sort_trial() {
  return make_trial<T>(
      "merge_sort", {"merge_sort"}, [](auto&, auto& out) { return volley::sort(out, flipped_less); },
      [](auto&, auto& out) { std::ranges::sort(out, flipped_less); });
}

template <class T>
void add_trials_to_tune(std::vector<trial>& all) {
  namespace shared = detail::trials;
  for (trial each : {map_trial<T>(), reduce_trial<T>(), shared::scan<T>(), shared::select<T>(), shared::runs<T>(),
                     shared::merge<T>(), merge_sort_trial<T>(), shared::radix_sort<T>()}) {
    // Narrower keys share the rows of words.
    if (each.name == "radix_sort" && sizeof(T) < sizeof(word)) continue;
    each.name += '/' + std::to_string(sizeof(T));
    all.push_back(std::move(each));
  }
}

auto at(auto& range, std::size_t position) { return range.begin() + static_cast<std::ptrdiff_t>(position); }

/// Of segments that grow as the squares do.
std::vector<std::size_t> offsets_for(std::size_t size) {
  std::vector<std::size_t> offsets;
  for (std::size_t root = 0; root * root < size; ++root) offsets.push_back(root * root);
  offsets.push_back(size);
  return offsets;
}

auto matrix_of(auto& elements) { return make_view(elements, elements.size() / line_length, line_length); }

auto as_many_as_matrix(auto& out) { return subrange(out.begin(), at(out, out.size() / line_length * line_length)); }

void add_searches(std::vector<trial>& all) {
  const auto add = [&](const char* name, auto on_device, auto on_host) {
    all.push_back(make_trial<word>(name, {}, on_device, on_host));
  };
  add(
      "find",
      [](auto& in, auto& out) {
        const auto found = volley::find(in, 7U);
        volley::copy(found, in.end(), out);
        return found;
      },
      [](words& in, words& out) {
        *middle_of(in) = 7;
        std::copy(std::ranges::find(in, 7U), in.end(), out.begin());
      });
  add(
      "search",
      [](auto& in, auto& out) {
        const auto found = volley::search(in, subrange(middle_of(in), middle_of(in) + 9));
        volley::copy(found, in.end(), out);
        return found;
      },
      [](words& in, words& out) {
        std::copy(std::search(in.begin(), in.end(), middle_of(in), middle_of(in) + 9), in.end(), out.begin());
      });
  add(
      "bisect", [](auto& in, auto& out) { return volley::lower_bound(in, out.clone(), out); },
      [](words& in, words& out) {
        std::ranges::sort(in);
        for (word& each : out) each = static_cast<word>(std::ranges::lower_bound(in, each) - in.begin());
      });
  add(
      "set_operation",
      [](auto& in, auto& out) { return volley::set_union(in.begin(), middle_of(in), middle_of(in), in.end(), out); },
      [](words& in, words& out) {
        for (word& each : in) each %= static_cast<word>(in.size());
        std::sort(in.begin(), middle_of(in));
        std::sort(middle_of(in), in.end());
        std::set_union(in.begin(), middle_of(in), middle_of(in), in.end(), out.begin());
      });
}

void add_sequences(std::vector<trial>& all) {
  const auto add = [&](const char* name, auto on_device, auto on_host) {
    all.push_back(make_trial<word>(name, {}, on_device, on_host));
  };
  static constexpr auto horner = [](auto sum, auto x) { return sum * 31U + x; };
  add(
      "fold_left", [](auto& in, auto& out) { return kept_in(out, volley::accumulate(in, 1U, horner)); },
      [](words& in, words& out) { out[0] = std::accumulate(in.begin(), in.end(), 1U, horner); });
  static constexpr auto is_low = [](auto x) { return x < 1U << 30U; };
  add(
      "partition", [](auto&, auto& out) { return volley::stable_partition(out, is_low); },
      [](words&, words& out) { std::ranges::stable_partition(out, is_low); });
  add(
      "sort_by_key",
      [](auto& in, auto& out) {
        vector<word> keys = in.clone();
        return volley::sort_by_key(keys, out);
      },
      [](words& in, words& out) {
        for (word& each : in) each &= 0xFF0000FFU;
        std::ranges::stable_sort(out, {}, [](word each) { return each & 0xFF0000FFU; });
      });
  add(
      "histogram",
      [](auto& in, auto& out) { return volley::histogram(in, subrange(out.begin(), at(out, 256)), 0U, 1U << 31U); },
      [](words& in, words& out) {
        std::fill_n(out.begin(), 256, 0);
        for (const word each : in) out[each >> 23U & 255U] += each >> 31U == 0 ? 1U : 0U;
      });
  add(
      "reduce_by_index",
      [](auto& in, auto& out) {
        return volley::reduce_by_index(in, views::transform(in, _1 >> 24U), subrange(out.begin(), at(out, 256)));
      },
      [](words& in, words& out) {
        for (const word each : in) out[each >> 24U] += each;
      });
  add(
      "expand",
      [](auto& in, auto& out) { return volley::expand(views::transform(in, _1 % 3U % 2U * 2U), out, _1 + _2); },
      [](words& in, words& out) {
        for (word i = 0, written = 0; i < in.size(); ++i) {
          for (word j = 0; j < in[i] % 3 % 2 * 2; ++j) out[written++] = i + j;
        }
      });
  add(
      "segmented_reduce",
      [](auto& in, auto& out) {
        const vector<std::size_t> offsets(offsets_for(in.size()), in.queue());
        return volley::segmented_reduce(in, offsets, subrange(out.begin(), at(out, offsets.size() - 1)));
      },
      [](words& in, words& out) {
        const std::vector<std::size_t> offsets = offsets_for(in.size());
        for (std::size_t k = 0; k + 1 < offsets.size(); ++k)
          out[k] = std::reduce(at(in, offsets[k]), at(in, offsets[k + 1]));
      });
  add(
      "segmented_sort",
      [](auto&, auto& out) {
        return volley::segmented_sort(out, vector<std::size_t>(offsets_for(out.size()), out.queue()));
      },
      [](words&, words& out) {
        const std::vector<std::size_t> offsets = offsets_for(out.size());
        for (std::size_t k = 0; k + 1 < offsets.size(); ++k) std::sort(at(out, offsets[k]), at(out, offsets[k + 1]));
      });
}

void add_images(std::vector<trial>& all) {
  // `each(in, out, i, rows)` does the host's work for position `i` of the matrix.
  const auto add = [&](const char* name, auto on_device, auto each) {
    all.push_back(make_trial<word>(name, {}, on_device, [each](words& in, words& out) {
      const std::size_t rows = in.size() / line_length;
      for (std::size_t i = 0; i < rows * line_length; ++i) each(in, out, i, rows);
    }));
  };
  add(
      "transpose", [](auto& in, auto& out) { return volley::transpose(matrix_of(in), as_many_as_matrix(out)); },
      [](words& in, words& out, std::size_t i, std::size_t rows) {
        out[i % line_length * rows + i / line_length] = in[i];
      });
  add(
      "reduce_axis",
      [](auto& in, auto& out) {
        return volley::reduce_axis(matrix_of(in), 0, subrange(out.begin(), at(out, line_length)));
      },
      [](words& in, words& out, std::size_t i, std::size_t) {
        out[i % line_length] = in[i] + (i < line_length ? 0 : out[i % line_length]);
      });
  add(
      "scan_axis",
      [](auto& in, auto& out) { return volley::inclusive_scan_axis(matrix_of(in), 0, as_many_as_matrix(out)); },
      [](words& in, words& out, std::size_t i, std::size_t) {
        out[i] = in[i] + (i < line_length ? 0 : out[i - line_length]);
      });
  add(
      "top_k_axis",
      [](auto& in, auto& out) {
        return volley::top_k_axis(matrix_of(in), 1, subrange(out.begin(), at(out, in.size() / line_length * 2)),
                                  discard);
      },
      [](words& in, words& out, std::size_t i, std::size_t) {
        const std::size_t first = i / line_length * 2;
        if (i % line_length == 0)
          std::partial_sort_copy(at(in, i), at(in, i + line_length), at(out, first), at(out, first + 2),
                                 std::greater<>{});
      });
  add(
      "stencil",
      [](auto& in, auto& out) {
        return volley::stencil(matrix_of(in), as_many_as_matrix(out), 1,
                               [](auto near) { return near(0, -1) + 2U * near(-1, 0); });
      },
      [](words& in, words& out, std::size_t i, std::size_t) {
        out[i] = in[i % line_length == 0 ? i : i - 1] + 2 * in[i < line_length ? i : i - line_length];
      });
  add(
      "minimum_filter",
      [](auto& in, auto& out) { return volley::minimum_filter(matrix_of(in), as_many_as_matrix(out), 1); },
      [](words& in, words& out, std::size_t i, std::size_t rows) {
        out[i] = in[i];
        for (const std::size_t at :
             {i < line_length ? i : i - line_length, i, i / line_length + 1 < rows ? i + line_length : i})
          out[i] = std::min(
              {out[i], in[at - (i % line_length != 0 ? 1 : 0)], in[at], in[at + ((i + 1) % line_length != 0 ? 1 : 0)]});
      });
  add(
      "resize",
      [](auto& in, auto& out) {
        const auto row = make_view(views::transform(in, _1 % 256), 1, line_length);
        return volley::resize(row, matrix_of(out), filter::linear);
      },
      [](words& in, words& out, std::size_t i, std::size_t) { out[i] = in[i % line_length] % 256; });
  all.push_back(make_trial<word>(
      "label", {"label"}, [](auto& in, auto& out) { return volley::label(views::transform(in, _1 % 2), out); },
      [](words& in, words& out) {
        word regions = 0;
        for (std::size_t i = 0; i < in.size(); ++i) {
          regions += in[i] % 2 != 0 && (i == 0 || in[i - 1] % 2 == 0) ? 1U : 0U;
          out[i] = in[i] % 2 * regions;
        }
      }));
}

void add_long_rows(std::vector<trial>& all) {
  constexpr std::size_t length = 1024;
  const auto rows_of = [=](auto& elements) { return make_view(elements, elements.size() / length, length); };
  all.push_back(make_trial<word>(
      "reduce_rows", {"reduce_rows"},
      [=](auto& in, auto& out) { return volley::reduce_axis(rows_of(in), 1, make_view(out, in.size() / length)); },
      [](words& in, words& out) {
        for (std::size_t row = 0; row < in.size() / length; ++row)
          out[row] = std::reduce(at(in, row * length), at(in, (row + 1) * length));
      }));
  all.push_back(make_trial<word>(
      "scan_rows", {"scan_rows"},
      [=](auto& in, auto& out) { return volley::inclusive_scan_axis(rows_of(in), 1, rows_of(out)); },
      [](words& in, words& out) {
        for (std::size_t first = 0; first + length <= in.size(); first += length)
          std::inclusive_scan(at(in, first), at(in, first + length), at(out, first));
      }));
}

}  // namespace

std::vector<trial> trials_of_every_primitive() {
  std::vector<trial> all = detail::self_check_trials();
  all.insert(all.begin(), {map_trial<word>(), reduce_trial<word>(), merge_sort_trial<word>()});
  add_searches(all);
  add_sequences(all);
  add_images(all);
  add_long_rows(all);
  return all;
}

std::vector<trial> trials_to_tune() {
  std::vector<trial> all;
  add_trials_to_tune<std::uint8_t>(all);
  add_trials_to_tune<std::uint32_t>(all);
  add_trials_to_tune<std::uint64_t>(all);
  return all;
}

}  // namespace volley::tools
