// The table of algorithms. A row calls one on the device and does the same to a model on the host:
//
//   ROW(reverse) {
//     auto& a = t.input();
//     t.expect(vl::reverse(a.first, a.last));
//     std::reverse(a.begin(), a.end());
//   }
//
// It runs at every size and placement. Afterwards each operand, and the memory around it, must equal its model. It
// also runs behind a held queue, where a call that waited would hang, with each of its calls short of memory,
// and as the body of a chain.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/recording.hpp"
#include "primitive/tuning_table.hpp"
#include "support/memory.hpp"
#include "support/support.hpp"

namespace volley::test {

enum class placement : std::uint8_t { aligned, offset, pending, host };

/// The elements on either side of an operand. A pending end's bound reaches `slack` into them.
inline constexpr std::size_t margin = 64;
inline constexpr std::size_t slack = 5;

/// A range under test. `first` and `last` are for the device, `begin()` and `end()` for the model.
template <class T>
class operand {
 public:
  using model_iterator = typename std::vector<T>::iterator;

  operand(const std::vector<T>& values, placement where)
      : where_(where), start_(where == placement::aligned ? margin : margin + 3), size_(values.size()) {
    model_.assign(start_ + size_ + margin, filler());
    std::copy(values.begin(), values.end(), begin());
    host_ = model_;
    if (where != placement::host) device_.emplace(borrow(host_));
    origin_ = device_ ? device_->begin() : subrange(host_.begin(), host_.end()).begin();
    first = at(begin());
    last = position(size_);
  }

  /// What the margins and fresh outputs hold.
  static T filler() {
    T value{};
    std::memset(static_cast<void*>(&value), 1, sizeof value);
    return value;
  }

  [[nodiscard]] model_iterator begin() { return model_.begin() + static_cast<std::ptrdiff_t>(start_); }
  [[nodiscard]] model_iterator end() { return begin() + static_cast<std::ptrdiff_t>(size_); }
  [[nodiscard]] T& operator[](std::size_t index) { return model_[start_ + index]; }
  [[nodiscard]] range<T> all() const { return subrange(first, last); }

  /// The device's iterator for one of the model's.
  [[nodiscard]] iterator<T> at(model_iterator place) { return origin_ + (place - model_.begin()); }
  /// `first + index`, pending if the operand's end is.
  [[nodiscard]] iterator<T> position(std::size_t index) const {
    if (where_ != placement::pending) return first + static_cast<std::ptrdiff_t>(index);
    return subrange(first, copy_n(first, count_if(views::iota(std::size_t{0}, size_ + slack), _1 < index), first))
        .end();
  }

  /// The elements from `place` on may hold anything. Gives `at(place)`.
  iterator<T> unspecified_from(model_iterator place) {
    specified_ = place - model_.begin();
    return at(place);
  }

  void verify() {
    std::vector<T> actual = device_ ? download(*device_) : host_;
    if (specified_ && actual.size() == model_.size())
      std::copy(model_.begin() + *specified_, end(), actual.begin() + *specified_);
    EXPECT_SAME(actual, model_) << "the operand starts at element " << start_;
  }

  /// With the margins, and whatever has failed.
  std::vector<T> contents() {
    if (device_) device_->clear_error();
    return device_ ? download(*device_) : host_;
  }

  iterator<T> first;
  iterator<T> last;

 private:
  placement where_;
  std::size_t start_;
  std::size_t size_;
  std::vector<T> model_;
  std::vector<T> host_;
  std::optional<vector<T>> device_;
  iterator<T> origin_;
  std::optional<std::ptrdiff_t> specified_;
};

/// Leaves one of a row's calls, counted from 0, only so much memory.
struct shortage {
  std::size_t call;
  std::size_t spare_bytes;
};

/// One run of a row. Unless it has a shortage, nothing in it waits before `verify`.
class trial {
 public:
  trial(std::size_t elements, placement where, std::optional<shortage> planned = {})
      : size(elements), where_(where), engine_(4 * elements + static_cast<std::size_t>(where)), shortage_(planned) {}

  /// From 0 to `most`.
  std::size_t pick(std::size_t most) { return engine_() % (most + 1); }

  /// `n` numbers from 0 to `most`.
  template <class T = int>
  std::vector<T> numbers(std::size_t n, std::size_t most) {
    std::vector<T> values(n);
    for (T& value : values) value = static_cast<T>(pick(most));
    return values;
  }

  template <class T>
  operand<T>& place(const std::vector<T>& values) {
    limit_.reset();
    const detail::recording::scope at_once(nullptr);
    const auto made = std::make_shared<operand<T>>(values, where_);
    operands_.emplace_back([made] { made->verify(); });
    recorders_.emplace_back([made]() -> check_t {
      return [made, before = made->contents()] { EXPECT_SAME(made->contents(), before) << "after a refusal"; };
    });
    limit_if_due();
    return *made;
  }

  /// `size` numbers from 0 to `most`.
  template <class T = int>
  operand<T>& input(std::size_t most = 99) {
    return place(numbers<T>(size, most));
  }

  template <class T = int>
  operand<T>& output(std::optional<std::size_t> n = {}) {
    return place(std::vector<T>(n.value_or(size), operand<T>::filler()));
  }

  /// The call must succeed without falling back. Gives where its future will be, which in a chain is the run's.
  template <class R>
  std::shared_ptr<future<R>> expect(const future<R>& call) {
    auto kept = std::make_shared<future<R>>(call);
    if (limit_) {
      judge_shortage(error_of(call));
    } else {
      results_.emplace_back([kept] { EXPECT_FIRST_CHOICE(*kept); });
    }
    for (const detail::form_part& each : detail::parts_in<R>(detail::operand_form(call))) returned.push_back(each);
    redirections.emplace_back([kept](const detail::operation_ptr& run, detail::form_parts::const_iterator& next) {
      *kept = detail::make_future<R>(run, detail::with_parts<R>(detail::operand_form(*kept), next));
    });
    ++calls;
    limit_if_due();
    return kept;
  }

  /// It must also give `wanted`.
  template <class R>
  void expect(const future<R>& call, const std::type_identity_t<R>& wanted) {
    const auto kept = expect(call);
    results_.emplace_back([kept, wanted, number = calls] {
      EXPECT_EQ(shown(value_of(*kept)), shown(wanted)) << "call " << number << " of the row";
    });
  }

  void verify() {
    limit_.reset();
    if (was_refused) return;
    for (const auto& check : results_) check();
    for (const auto& check : operands_) check();
  }

  std::size_t size;
  std::size_t calls = 0;
  bool was_refused = false;
  /// For a chain: what its body returns, and what puts a run's results in place of that.
  detail::form_parts returned;
  std::vector<std::function<void(const detail::operation_ptr&, detail::form_parts::const_iterator&)>> redirections;

 private:
  using check_t = std::function<void()>;

  /// Before what may be the call that is short of memory.
  void limit_if_due() {
    if (!shortage_ || shortage_->call != calls) return;
    unchanged_.clear();
    for (const auto& record : recorders_) unchanged_.push_back(record());
    limit_.emplace(shortage_->spare_bytes);
  }

  void judge_shortage(const error& failure) {
    limit_.reset();
    was_refused = bool(failure);
    if (!was_refused) return;
    EXPECT_EQ(failure, errc::out_of_memory) << failure.message();
    for (const check_t& check : unchanged_) check();
  }

  template <class R>
  static R shown(const R& value) {
    return value;
  }
  template <class T>
  static std::ptrdiff_t shown(const iterator<T>& place) {
    return place - iterator<T>();
  }
  template <class A, class B>
  static auto shown(const std::pair<iterator<A>, iterator<B>>& both) {
    return std::pair(shown(both.first), shown(both.second));
  }

  placement where_;
  std::mt19937_64 engine_;
  std::vector<check_t> results_;
  std::vector<check_t> operands_;
  std::optional<shortage> shortage_;
  std::optional<spare_memory> limit_;
  /// Each gives a check that its operand still holds what it does now.
  std::vector<std::function<check_t()>> recorders_;
  std::vector<check_t> unchanged_;
};

using row = void (*)(trial&);

/// One placement has both sides of every tile's edge. The others differ from it in ways that no edge bears on.
inline std::set<std::size_t> sizes_for(placement where) {
  std::set<std::size_t> sizes{0, 1, 2, 33, 4097, 6144, 70'001};
  if (where != placement::offset) return sizes;
  for (const detail::tuning& each : detail::tuning_table()) {
    if (const std::size_t tile = each.best.tile(); tile <= 32768) sizes.insert({tile - 1, tile, tile + 1});
  }
  return sizes;
}

inline void run_everywhere(row body) {
  for (const auto& [where, name] : {std::pair{placement::offset, "offset"},
                                    {placement::aligned, "aligned"},
                                    {placement::pending, "pending"},
                                    {placement::host, "host"}}) {
    for (const std::size_t size : sizes_for(where)) {
      SCOPED_TRACE(std::to_string(size) + " elements, " + name);
      trial run(size, where);
      body(run);
      run.verify();
      if (testing::Test::HasFailure()) return;
    }
  }
}

inline void run_held(row body) {
  for (const placement where : {placement::offset, placement::pending}) {
    hold gate(default_queue());
    trial run(4097, where);
    body(run);
    EXPECT_FALSE(reduce(views::iota(0, 2)).ready()) << "the queue is not held";
    gate.release();
    run.verify();
  }
}

inline void run_recorded(row body) {
  for (const placement where : {placement::offset, placement::pending}) {
    SCOPED_TRACE(where == placement::offset ? "offset" : "pending");
    detail::recorder calls(nullptr);
    trial run(4097, where);
    body(run);
    const detail::chain_ptr chain = calls.finish(run.returned, false);
    detail::call self("chain", nullptr);
    const detail::form_parts results = detail::run_chain(self, chain, {});
    const detail::operation_ptr work = self.finish();
    auto next = results.begin();
    for (const auto& redirect : run.redirections) redirect(work, next);
    run.verify();
  }
}

/// Each call is right or leaves the data as it was, and more memory never turns success into failure.
inline void run_short_of_memory(row body) {
  constexpr std::size_t size = 20'001;
  constexpr std::size_t kibibytes[] = {0, 1, 2, 3, 8, 32, 64, 96, 128, 176, 224, 272, 384, 512, 768, 1024, 1536, 8192};
  for (const auto& [where, name] :
       {std::pair{placement::offset, "offset"}, {placement::pending, "pending"}, {placement::host, "host"}}) {
    for (std::size_t call = 0, calls = 1; call < calls; ++call) {
      bool has_succeeded = false;
      for (const std::size_t spare : kibibytes) {
        SCOPED_TRACE(std::string(name) + ", call " + std::to_string(call + 1) + ", " + std::to_string(spare) + " KiB");
        trial run(size, where, shortage{call, spare << 10U});
        body(run);
        run.verify();
        EXPECT_FALSE(has_succeeded && run.was_refused) << "less memory was enough";
        has_succeeded = !run.was_refused;
        calls = run.calls;
        if (testing::Test::HasFailure()) return;
      }
      EXPECT_TRUE(has_succeeded) << name << ", call " << call + 1;
    }
  }
}

}  // namespace volley::test

/// Adds a row to the table. Its body follows, and has the `trial` as `t`.
#define ROW(name)                                                                  \
  void name##_row(::volley::test::trial& t);                                       \
  TEST(table, name) { ::volley::test::run_everywhere(name##_row); }                \
  TEST(does_not_wait, name) { ::volley::test::run_held(name##_row); }              \
  TEST(recorded, name) { ::volley::test::run_recorded(name##_row); }               \
  TEST(short_of_memory, name) { ::volley::test::run_short_of_memory(name##_row); } \
  void name##_row(::volley::test::trial& t)
