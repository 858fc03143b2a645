// Random chains of calls against a model on the host. A chain only waits where the manual leaves open whether a call
// fails; everything else is checked at its end.
#include <deque>
#include <map>
#include <optional>

#include "fallback/faults.hpp"
#include "generated/model.hpp"
#include "generated/operations.hpp"
#include "generated/seeds.hpp"
#include "support/memory.hpp"
#include "support/support.hpp"
#include "support/twin.hpp"

namespace volley::test {
namespace {

constexpr std::size_t steps_per_chain = 24;

enum class home : std::uint8_t { device, pinned, borrowed, plain };

struct chain_array {
  chain_array(std::string label, home kind, words first, const command_queue& queue)
      : name(std::move(label)), where(kind), host(std::move(first)), model(host, kind != home::plain) {
    if (where == home::device) device = vector<word>(host, queue);
    if (where == home::pinned) pinned = pinned_vector<word>(host, queue);
  }

  range<word> elements() {
    if (where == home::device) return subrange(device.begin(), device.end());
    if (where == home::pinned) return subrange(pinned.begin(), pinned.end());
    return where == home::borrowed ? borrowed : subrange(host.begin(), host.end());
  }

  /// Once all work has ended.
  words contents() {
    if (where != home::device) return where == home::pinned ? words(pinned.begin(), pinned.end()) : host;
    device.clear_error();
    return download(device);
  }

  std::string name;
  home where;
  words host;
  array_model model;
  vector<word> device;
  pinned_vector<word> pinned;
  range<word> borrowed = borrow(host);
};

/// A position in an array. If its call failed, only its bounds mean anything.
struct chain_place {
  static chain_place known(std::size_t index) { return {index, index, index, std::to_string(index)}; }

  std::size_t exact;
  std::size_t low;
  std::size_t high;
  std::string text;
  std::optional<pending_place> pending = {};
  prospect fate = {};
};

struct chain_range {
  [[nodiscard]] bool is_known() const { return !first.pending && !last.pending; }
  [[nodiscard]] std::size_t size() const { return last.exact - std::min(first.exact, last.exact); }
  [[nodiscard]] std::size_t most() const { return last.high - std::min(first.low, last.high); }

  /// Of its first `count` elements, where the host only knows that they are at most `bound`.
  [[nodiscard]] reach front(std::size_t count, std::size_t bound) const {
    if (is_backwards) return {{last.exact - count, last.exact}, {first.low, first.low + most()}};
    return {{first.exact, first.exact + count},
            {first.low, std::min(first.high + std::min(bound, most()), first.low + most())}};
  }

  [[nodiscard]] range<word> elements() const {
    const iterator<word> zero = array->elements().begin();
    const auto open = [&](const chain_place& at) -> std::variant<iterator<word>, pending_place> {
      if (at.pending) return *at.pending;
      return zero + static_cast<std::ptrdiff_t>(at.exact);
    };
    const auto forwards = std::visit([](auto from, auto to) { return subrange(from, to); }, open(first), open(last));
    return is_backwards ? views::reverse(forwards) : forwards;
  }

  [[nodiscard]] std::string text() const {
    return (is_backwards ? "reversed " : "") + array->name + "[" + first.text + ", " + last.text + ")";
  }

  chain_array* array;
  chain_place first;
  chain_place last;
  bool is_backwards = false;
};

struct chain_value {
  word exact;
  expr<word> operand;
  std::string text;
  prospect fate = {};
};

/// What the model expects of one call.
struct forecast {
  prospect fate;
  bool must_be_refused = false;
  bool must_mark = true;
  bool is_specified = true;  ///< False if it reads unspecified values, or a precondition fails.
  std::size_t result = 0;
  std::vector<words> after;
  std::vector<reach> touched;
};

bool reads(use how) { return how <= use::change_beside; }
bool writes(use how) { return how >= use::change; }
bool is_beside(use how) { return how == use::read_beside || how == use::change_beside; }

forecast foresee(const operation& what, const std::vector<chain_range>& ranges, const chain_value& k, std::size_t n) {
  forecast told;
  host_operands host{{}, k.exact, n};
  const bool all_known = std::ranges::all_of(ranges, &chain_range::is_known);
  // A call may answer without touching anything when it has next to nothing to do, as in a rotation by all or none.
  const bool has_work = n > 0 && n < ranges[0].size() &&
                        std::ranges::all_of(ranges, [](const chain_range& each) { return each.size() > 1; });
  told.must_mark = has_work;
  bool is_placed = true;
  bool is_short = false;
  std::size_t most_read = 0;
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    const chain_range& each = ranges[index];
    const use how = what.uses[index];
    const chain_range& measure = is_beside(how) ? ranges[0] : each;
    (told.fate |= each.first.fate) |= each.last.fate;
    if (each.first.exact > each.last.exact) told.fate |= prospect::of(errc::invalid_argument, true);
    is_placed = is_placed && !told.fate.is_certain;
    is_short = is_short || each.size() < measure.size();
    told.touched.push_back(each.front(std::min(each.size(), measure.size()), measure.most()));
    words& values = host.r.emplace_back();
    if (how >= use::output) continue;
    most_read += measure.most();
    for (const std::optional<word>& value : each.array->model.values(told.touched.back().exact)) {
      told.is_specified = told.is_specified && (value || !reads(how));
      values.push_back(value.value_or(0));
    }
    if (each.is_backwards) std::ranges::reverse(values);
    values.resize(measure.size());
    told.is_specified = told.is_specified && (!what.needs_order || std::ranges::is_sorted(values));
  }
  told.result = what.on_host(host);
  told.after = host.r;
  told.must_be_refused = all_known && (is_short || !is_placed);

  // Where an operand has failed, the sizes are anyone's guess.
  prospect inherited = k.fate.if_needed(false);
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    const chain_range& each = ranges[index];
    if (reads(what.uses[index])) inherited |= each.array->model.marks(told.touched[index]).if_needed(has_work);
    if (what.uses[index] < use::output) continue;
    const std::size_t written = told.after[index].size();
    told.touched[index] = each.front(std::min(written, each.size()), most_read);
    is_short = is_short || written > each.size();
    told.must_be_refused =
        told.must_be_refused || (all_known && what.uses[index] == use::output && written > each.size());
  }
  told.fate |= inherited;
  if (is_short || host.out_of_range) told.fate |= prospect::of(errc::out_of_range, told.is_specified);
  if (!is_placed || !told.is_specified || inherited.codes.any()) told.fate |= prospect::of(errc::out_of_range, false);
  if (!is_placed) told.fate |= prospect::of(errc::invalid_argument, false);
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    const chain_range& each = ranges[index];
    const reach whole = each.front(each.size(), each.most());
    if (what.refuses_overlap && &each != &ranges.back() && each.array == ranges.back().array &&
        whole.bounds.overlaps(told.touched.back().bounds)) {
      told.fate |= prospect::of(errc::invalid_argument, false);
    }
    if (!writes(what.uses[index])) continue;
    if (is_short || !is_placed) told.touched[index].bounds = whole.bounds;
    if (!is_placed) told.touched[index].exact = {};
  }
  return told;
}

/// How many calls of all chains met each fortune.
using tally = std::map<std::string, std::size_t>;

/// The calm ones meet no shortage and no injected fault. A repeat has other timing, since it waits for each call.
enum class temper : std::uint8_t { troubled, calm, calm_repeat };

class chain {
 public:
  chain(std::uint64_t seed, tally& counts, temper kind = temper::troubled)
      : dice_(seed), counts_(counts), temper_(kind) {
    if (now_and_then(12)) twin_.emplace();
    const command_queue first = twin_ ? twin_->queue() : default_queue();
    queues_ = {first, command_queue(first.context()), command_queue(first.context(), {.out_of_order = true})};
    const std::size_t size = dice_.among(array_sizes);
    for (const auto& [name, where] : array_kinds)
      arrays_.emplace_back(name, where, random_words(dice_.between(size / 2, size)), first);
  }

  void run() {
    for (std::size_t step = 0; step < steps_per_chain && !testing::Test::HasFailure(); ++step) take_step();
    finish();
    if (testing::Test::HasFailure()) std::cout << "\nThe program:\n" << program_;
  }

 private:
  static constexpr std::size_t array_sizes[] = {12, 300, 5000, 5000, 20'000, 150'000};
  static constexpr std::pair<const char*, home> array_kinds[] = {{"a", home::device},          {"b", home::device},
                                                                 {"c", home::device},          {"pinned", home::pinned},
                                                                 {"borrowed", home::borrowed}, {"plain", home::plain}};

  bool now_and_then(std::size_t cases) { return temper_ == temper::troubled && dice_.one_in(cases); }

  words random_words(std::size_t size) {
    const std::size_t end = std::size_t{1} << dice_.between(1, 32);
    words values(size);
    for (word& value : values) value = static_cast<word>(dice_.below(end));
    return values;
  }

  /// Adds a line to the program, and gives the name of its result.
  std::string note(const std::string& line) {
    std::string name = "f" + std::to_string(lines_++);
    program_ += "  " + name + " = " + line + "\n";
    return name;
  }

  chain_array& any_array() { return dice_.one_in(2) ? dice_.among(arrays_) : arrays_[dice_.below(3)]; }

  /// Known, or the result of an earlier call, or made pending for the purpose.
  chain_place place_near(chain_array& array, std::size_t index) {
    std::vector<chain_place>& earlier = places_[&array];
    if (array.where == home::plain || !dice_.one_in(4)) return chain_place::known(index);
    if (!earlier.empty() && !dice_.one_in(3)) return dice_.among(earlier);
    const std::size_t low = dice_.between(0, index);
    const std::size_t high = dice_.between(index, array.host.size());
    const auto steps = count_if(views::iota(low, high), _1 < index, dice_.among(queues_));
    return {index, low, high,
            note(array.name + " + " + std::to_string(index) + ", pending from " + std::to_string(low) + " to " +
                 std::to_string(high)),
            array.elements().begin() + static_cast<std::ptrdiff_t>(low) + steps};
  }

  chain_range range_in(chain_array& array, std::size_t least) {
    const std::size_t size = array.host.size();
    const std::size_t length = dice_.between(std::min(least, size), size);
    const std::size_t start = dice_.one_in(3) ? 0 : dice_.between(0, size - length);
    chain_range made{&array, place_near(array, start), place_near(array, start + length), dice_.one_in(16)};
    const bool is_mistake = made.is_known() && dice_.one_in(50);
    if ((made.first.exact > made.last.exact) != is_mistake) std::swap(made.first, made.last);
    return made;
  }

  std::vector<chain_range> ranges_for(const operation& what) {
    std::vector<chain_range> ranges;
    std::vector<chain_array*> taken;
    std::size_t needed = 0;
    for (const use how : what.uses) {
      // No two ranges that are written may overlap, and sorting one input must not disturb another.
      const bool is_exclusive = what.needs_order ? reads(how) : writes(how);
      chain_array* array = &any_array();
      while (is_exclusive && std::ranges::count(taken, array) != 0) array = &any_array();
      if (is_exclusive) taken.push_back(array);
      const bool is_in_place = how >= use::output && array == ranges[0].array && dice_.one_in(2);
      const bool must_fit = (is_beside(how) || how >= use::output) && !dice_.one_in(8);
      ranges.push_back(is_in_place ? ranges[0] : range_in(*array, must_fit ? needed : 0));
      if (how == use::read || how == use::change) needed += ranges.back().size();
    }
    return ranges;
  }

  void take_step() {
    if (dice_.one_in(16)) {
      chain_array& array = arrays_[dice_.below(3)];
      note(array.name + ".clear_error()");
      array.device.clear_error();
      array.model.clear_marks();
    }
    const operation& what = dice_.among(operations());
    const std::vector<chain_range> ranges = ranges_for(what);
    for (std::size_t index = 0; index < ranges.size(); ++index) {
      if (!reads(what.uses[index])) continue;
      refill_if_spoilt(ranges[index]);
      if (what.needs_order) call(sorting, {ranges[index]});
    }
    call(what, ranges);
  }

  /// Most of the time, or a chain would soon do nothing but fail.
  void refill_if_spoilt(const chain_range& part) {
    const stretch bounds = part.front(part.size(), part.most()).bounds;
    if (std::ranges::count(part.array->model.values(bounds), std::optional<word>()) == 0 || dice_.one_in(3)) return;
    chain_array& fresh = sources_.emplace_back("fresh", home::plain, random_words(bounds.size()), queues_[0]);
    call(copying, {{&fresh, chain_place::known(0), chain_place::known(bounds.size())},
                   {part.array, chain_place::known(bounds.begin), chain_place::known(bounds.end)}});
  }

  struct attempt_made {
    any_future future;
    prospect fate;        ///< What the trouble adds.
    bool may_end_midway;  ///< If not, only a refusal can add it, provided that all data is on the device.
  };

  /// Makes the call, now and then short of memory or with a fault, which it adds to `line`.
  attempt_made call_in_trouble(const operation& what, device_operands& operands, std::string& line) {
    const context owner = operands.q.context();
    std::optional<injection> injected;
    const bool is_limited = now_and_then(5);
    if (is_limited) {
      std::size_t spare = dice_.below(arrays_[0].host.size() * sizeof(word) * 4);
      spare >>= dice_.below(6);
      owner.set_memory_limit(owner.memory_stats().in_use + spare);
      line += " with " + std::to_string(spare) + " bytes to spare";
    }
    if (now_and_then(5)) {
      const auto kind = static_cast<fault>(dice_.below(twin_ ? 7 : 5));
      const auto attempt = static_cast<int>(dice_.below(3));
      if (!is_limited) empty_pool(owner);
      injected.emplace(kind, attempt);
      line += std::string(" with the fault \"") + name_of(kind) + "\" at attempt " + std::to_string(attempt);
    }
    any_future made = what.on_device(operands);
    owner.set_memory_limit(no_limit);
    const bool is_struck = injected && injected->struck();
    counts_["short of memory"] += is_limited ? 1 : 0;
    counts_["struck by a fault"] += is_struck ? 1 : 0;
    prospect fate;
    if (is_limited || is_struck) fate |= prospect::of(errc::out_of_memory, false);
    if (is_struck) fate |= prospect::of(errc::out_of_resources, false);
    return {made, fate, is_struck};
  }

  /// The error of a refused call, which `or_else` then has taken over.
  static error refusal_of(const any_future& made) {
    error refusal;
    std::visit([&](const auto& each) { each.or_else([&](const error& why) { return refusal = why, each; }); }, made);
    return refusal;
  }

  static error awaited(const any_future& made) {
    return std::visit([](const auto& each) { return error_of(each); }, made);
  }

  void call(const operation& what, const std::vector<chain_range>& ranges) {
    const word small = dice_.below(8);
    const chain_value k =
        !values_.empty() && dice_.one_in(4) ? dice_.among(values_) : chain_value{small, small, std::to_string(small)};
    const std::size_t n = dice_.between(0, ranges[0].size());
    forecast told = foresee(what, ranges, k, n);
    if (!told.is_specified && !told.fate.is_certain) return;

    const std::size_t queue = dice_.below(queues_.size());
    device_operands operands{{}, k.operand, n, queues_[queue]};
    std::string line = std::string(what.name) + "(";
    for (const chain_range& each : ranges) {
      operands.r.push_back(each.elements());
      line += each.text() + ", ";
    }
    line += "k = " + k.text + ", n = " + std::to_string(n) + ", queue " + std::to_string(queue) + ")";
    const prospect untroubled = told.fate;
    const call_counter<clBuildProgram> builds;
    const auto [made, trouble, may_end_midway] = call_in_trouble(what, operands, line);
    // A call that fails may or may not get as far as its kernels.
    if (temper_ == temper::calm_repeat && !awaited(made)) {
      EXPECT_EQ(builds.count(), 0) << line;
    }
    told.fate |= trouble;
    const std::string name = note(line + "  // " + told.fate.text());
    ++counts_["calls"];

    const bool is_all_or_nothing = !may_end_midway && std::ranges::all_of(ranges, [](const auto& each) {
      return each.array->where == home::device;
    });
    if (now_and_then(2)) {
      const error refusal = refusal_of(made);
      EXPECT_TRUE(refusal || !told.must_be_refused) << name << " was not refused";
      if (refusal) {
        EXPECT_TRUE(told.fate.allows(refusal)) << name << ": " << refusal.message();
        note(name + ".or_else(...)  // " + refusal.message());
        ++counts_["refused and taken over"];
        return;
      }
      if (is_all_or_nothing) told.fate = untroubled;
    }
    if (told.fate.is_open()) {
      const error seen = awaited(made);
      note(name + ".wait()  // " + seen.message());
      EXPECT_TRUE(told.fate.allows(seen)) << name << ": " << seen.message();
      told.fate = prospect::of(seen);
    }
    queue_fates_[queue] |= told.fate;
    counts_["failed"] += told.fate.is_certain ? 1 : 0;
    apply(what, ranges, told);
    keep_result(name, made, ranges, told);
    checks_.emplace_back([name, made = made, last = ranges.back(), told] { check(name, made, last, told); });
  }

  static void apply(const operation& what, const std::vector<chain_range>& ranges, forecast told) {
    for (std::size_t index = 0; index < ranges.size(); ++index) {
      if (!writes(what.uses[index])) continue;
      array_model& model = ranges[index].array->model;
      reach& part = told.touched[index];
      words& written = told.after[index];
      if (told.fate.is_certain) {
        model.fail(part, told.fate.if_needed(told.must_mark));
        continue;
      }
      if (ranges[index].is_backwards) {
        model.succeed(part, {});
        part.exact.begin = part.exact.end - written.size();
        std::ranges::reverse(written);
      }
      model.succeed(part, written);
    }
  }

  void keep_result(const std::string& name, const any_future& made, const std::vector<chain_range>& ranges,
                   const forecast& told) {
    const chain_range& last = ranges.back();
    if (const auto* value = std::get_if<future<word>>(&made))
      values_.push_back({static_cast<word>(told.result), *value, name, told.fate});
    const auto* place = std::get_if<pending_place>(&made);
    if (place == nullptr || last.is_backwards || last.array->where == home::plain) return;
    const std::size_t size = last.array->host.size();
    const std::size_t most = std::max(last.most(), ranges[0].most());
    const stretch bounds =
        told.fate.is_certain ? stretch{0, size} : stretch{last.first.low, std::min(last.first.high + most, size)};
    const std::size_t exact = std::min(last.first.exact + told.result, bounds.end);
    places_[last.array].push_back({exact, bounds.begin, bounds.end, name, *place, told.fate});
  }

  static void check(const std::string& name, const any_future& made, const chain_range& last, const forecast& told) {
    SCOPED_TRACE(name);
    const error seen = awaited(made);
    ASSERT_TRUE(told.fate.allows(seen)) << (seen ? seen.message() : "it succeeded");
    if (seen) return;
    const auto compare = [&]<class T>(const future<T>& each) {
      if constexpr (std::is_same_v<T, words>) {
        EXPECT_SAME(value_of(each), told.after[0]);
      } else if constexpr (std::is_same_v<T, iterator<word>>) {
        const std::size_t start = last.is_backwards ? 0 : last.first.exact;
        EXPECT_EQ(static_cast<std::size_t>(value_of(each) - last.array->elements().begin()), start + told.result);
      } else if constexpr (!std::is_void_v<T>) {
        EXPECT_EQ(value_of(each), told.result);
      }
    };
    std::visit(compare, made);
  }

  /// Reads the elements on both sides of each place where the model's marks change.
  void check_marks(chain_array& array) const {
    const auto marks_at = [&](std::size_t i) { return array.model.marks({{i, i + 1}, {i, i + 1}}); };
    for (std::size_t i = 0; i < array.host.size(); ++i) {
      const prospect here = marks_at(i);
      if (i != 0 && i + 1 != array.host.size() && marks_at(i - 1) == here && marks_at(i + 1) == here) continue;
      const error seen = error_of(read(array.elements().begin() + static_cast<std::ptrdiff_t>(i), queues_[0]));
      EXPECT_TRUE(here.allows(seen)) << array.name << "[" << i << "] " << here.text() << ": " << seen.message();
    }
    queues_[0].finish();
  }

  void finish() {
    for (std::size_t queue = 0; queue < queues_.size(); ++queue) {
      const error seen = queues_[queue].finish().error();
      EXPECT_TRUE(queue_fates_[queue].allows(seen)) << "finish() of queue " << queue << ": " << seen.message();
    }
    for (const auto& each : checks_) each();
    for (chain_array& array : arrays_) {
      check_marks(array);
      const words actual = array.contents();
      words expected;
      for (const std::optional<word>& value : array.model.values({0, actual.size()}))
        expected.push_back(value.value_or(actual[expected.size()]));
      EXPECT_SAME(actual, expected) << "in " << array.name;
    }
  }

  dice dice_;
  tally& counts_;
  temper temper_;
  std::optional<twin> twin_;  ///< The library remembers some faults, which must not outlive the chain.
  std::vector<command_queue> queues_;
  std::array<prospect, 3> queue_fates_;
  std::deque<chain_array> arrays_;
  std::deque<chain_array> sources_;
  std::map<const chain_array*, std::vector<chain_place>> places_;
  std::vector<chain_value> values_;
  std::vector<std::function<void()>> checks_;
  std::string program_;
  std::size_t lines_ = 0;
};

TEST(Chains, AgreeWithTheModel) {
  tally counts;
  for_each_seed(2, [&](std::uint64_t seed) { chain(seed, counts).run(); });
  for (const auto& [fortune, calls] : counts) std::cout << calls << ' ' << fortune << '\n';
}

TEST(Chains, BuildNothingTheSecondTime) {
  tally counts;
  for_each_seed(1, [&](std::uint64_t seed) {
    chain(seed, counts, temper::calm).run();
    chain(seed, counts, temper::calm_repeat).run();
  });
}

}  // namespace
}  // namespace volley::test
