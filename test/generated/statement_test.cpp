// Random programs with loops, branches, references and effects. One interpreter runs each on plain C++ variables and on
// traced ones.
#include <array>
#include <boost/describe/class.hpp>
#include <string>
#include <vector>

#include "generated/seeds.hpp"
#include "support/support.hpp"

namespace volley::test {

struct bundle {
  unsigned id;
  uint2 lanes;
  std::array<unsigned, 4> row;

  bool operator==(const bundle&) const = default;
};
BOOST_DESCRIBE_STRUCT(bundle, (), (id, lanes, row))

namespace {

constexpr unsigned items = 64;
/// The cells of memory that each item has to itself.
constexpr unsigned own_cells = 4;

enum class action : std::uint8_t {
  // Places, which are values too.
  variable,
  member,
  lane,
  array_element,
  bound,
  // Values.
  constant,
  sum,
  product,
  choice,
  load,
  // Statements. The first three declare something for the rest of their block.
  copy,
  reference,
  copy_bundle,
  assign,
  add_to,
  assign_bundle,
  store,
  atomic,
  leave,
  branch,
  count,
  count_in_steps,
  repeat,
  block,
};

struct phrase {
  action what;
  /// A constant, or which variable.
  unsigned number;
  std::vector<phrase> parts = {};
};

class writer {
 public:
  writer(std::uint64_t seed, bool has_effects) : dice_(seed), has_effects_(has_effects) {}

  phrase block(std::size_t depth, bool is_in_loop) {
    phrase made{action::block, 0};
    for (std::size_t left = dice_.between(1, depth == 0 ? 16 : 4) + (depth == 0 ? 8 : 0); left > 0; --left)
      made.parts.push_back(statement(depth, is_in_loop));
    return made;
  }

 private:
  phrase among(action first, action last) {
    const std::size_t kind = dice_.between(static_cast<std::size_t>(first), static_cast<std::size_t>(last));
    return {static_cast<action>(kind), static_cast<unsigned>(dice_.bits())};
  }

  phrase value(std::size_t depth, action last = action::load) {
    phrase made = among(action::variable, depth >= 2 ? action::variable : last);
    const bool has_one = made.what == action::lane || made.what == action::array_element || made.what == action::load;
    const std::size_t parts = made.what == action::choice ? 3 : has_one ? 1 : made.what >= action::sum ? 2 : 0;
    while (made.parts.size() < parts) made.parts.push_back(value(depth + 1));
    return made;
  }

  phrase statement(std::size_t depth, bool is_in_loop) {
    phrase made = among(action::copy, depth >= 3 ? action::leave : action::repeat);
    const bool is_effect = made.what == action::store || made.what == action::atomic;
    if ((is_effect && !has_effects_) || (made.what == action::leave && !is_in_loop)) made.what = action::add_to;
    made.parts = {value(0, action::bound), value(0), value(1)};
    if (made.what >= action::branch) made.parts.push_back(block(depth + 1, is_in_loop || made.what != action::branch));
    if (made.what == action::branch) made.parts.push_back(block(depth + 1, is_in_loop));
    return made;
  }

  dice dice_;
  bool has_effects_;
};

/// C++ itself.
struct on_host {
  template <class T>
  using variable = T;
  struct leaving {};

  static auto& member(auto& whole, auto pointer) { return whole.*pointer; }
  static unsigned choose(bool condition, unsigned a, unsigned b) { return condition ? a : b; }
  static void branch(bool condition, const auto& body, const auto& other) { condition ? body() : other(); }
  static void leave() { throw leaving(); }
  static void repeat(const auto& condition, const auto& body) {
    try {
      while (condition()) body();
    } catch (const leaving&) {  // NOLINT(bugprone-empty-catch)
    }
  }
  static void count(unsigned first, unsigned last, const auto& body) { count(first, last, 1, body); }
  static void count(unsigned first, unsigned last, unsigned step, const auto& body) {
    repeat([&] { return step != 0 && first < last; }, [&] { body(std::exchange(first, first + step)); });
  }
  [[nodiscard]] unsigned add(unsigned cell, unsigned amount) const {
    return std::exchange(cells[cell], cells[cell] + amount);
  }

  std::span<unsigned> cells;
};

struct on_device {
  template <class T>
  using variable = expr<T>;

  static auto& member(auto& whole, auto pointer) { return whole[pointer]; }
  static auto choose(const auto&... operands) { return if_else(operands...); }
  static void branch(const auto&... parts) { if_(parts...); }
  static void leave() { break_(); }
  static void repeat(const auto&... parts) { while_(parts...); }
  static void count(const auto&... parts) { for_(parts...); }
  [[nodiscard]] expr<unsigned> add(const expr<unsigned>& cell, const expr<unsigned>& amount) const {
    return atomic_add(cells[cell], amount);
  }

  view<unsigned> cells;
};

template <class Machine>
class interpreter {
 public:
  using number = typename Machine::template variable<unsigned>;
  using whole = typename Machine::template variable<bundle>;

  interpreter(Machine machine, whole& element)
      : machine_(machine), first_cell_(Machine::member(element, &bundle::id) * own_cells), bundles_{&element} {}

  void run(const phrase& program) {
    number start = first_cell_;
    numbers_.push_back(&start);
    run(program.parts);
    Machine::member(*bundles_[0], &bundle::id) += start;
  }

 private:
  number& place(const phrase& at) {
    whole& owner = *bundles_[at.number % bundles_.size()];
    switch (at.what) {
      case action::member: return Machine::member(owner, &bundle::id);
      case action::lane: return Machine::member(owner, &bundle::lanes)[value(at.parts[0]) % 2U];
      case action::array_element: return Machine::member(owner, &bundle::row)[value(at.parts[0]) % 4U];
      case action::bound: {
        auto& [id, lanes, row] = owner;
        auto& [left, right] = lanes;
        return at.number % 3 == 0 ? id : right;
      }
      default: return *numbers_[at.number % numbers_.size()];
    }
  }

  number cell(const phrase& at) { return first_cell_ + value(at) % own_cells; }
  auto holds(const phrase& at) { return (value(at) >> 3U & 3U) != 0U; }

  number value(const phrase& at) {
    switch (at.what) {
      case action::constant: return at.number;
      case action::sum: return value(at.parts[0]) + value(at.parts[1]);
      case action::product: return value(at.parts[0]) * (value(at.parts[1]) | 1U) >> 1U;
      case action::choice: return Machine::choose(holds(at.parts[0]), value(at.parts[1]), value(at.parts[2]));
      case action::load: return machine_.cells[cell(at.parts[0])];
      default: return place(at);
    }
  }

  /// Runs `rest` with one more variable in scope.
  template <class T>
  void declare(std::vector<T*>& scope, T& variable, std::span<const phrase> rest) {
    scope.push_back(&variable);
    const std::shared_ptr<void> at_its_end(nullptr, [&](void*) { scope.pop_back(); });
    run(rest);
  }

  void run(std::span<const phrase> statements) {
    if (statements.empty()) return;
    const phrase& next = statements[0];
    if (next.what == action::copy) {
      number copy = value(next.parts[1]);
      declare(numbers_, copy, statements.subspan(1));
      *numbers_[0] ^= copy;
    } else if (next.what == action::reference) {
      declare(numbers_, place(next.parts[0]), statements.subspan(1));
    } else if (next.what == action::copy_bundle) {
      whole copy = *bundles_[next.number % bundles_.size()];
      declare(bundles_, copy, statements.subspan(1));
      *numbers_[0] += Machine::member(copy, &bundle::row)[Machine::member(copy, &bundle::id) % 4U];
    } else {
      perform(next);
      run(statements.subspan(1));
    }
  }

  void perform(const phrase& at) {
    const std::vector<phrase>& parts = at.parts;
    const auto body = [&] { run(parts[3].parts); };
    const auto counted_body = [&](number counter) { declare(numbers_, counter, parts[3].parts); };
    switch (at.what) {
      case action::assign: place(parts[0]) = value(parts[1]); break;
      case action::add_to: place(parts[0]) += value(parts[1]) + at.number; break;
      case action::assign_bundle:
        *bundles_[at.number % bundles_.size()] = *bundles_[at.number / 7 % bundles_.size()];
        break;
      case action::store: machine_.cells[cell(parts[2])] ^= value(parts[1]); break;
      case action::atomic: {
        const number old = machine_.add(cell(parts[2]), value(parts[1]));
        place(parts[0]) += old;
        break;
      }
      case action::leave: Machine::branch(holds(parts[1]), [] {}, [] { Machine::leave(); }); break;
      case action::branch: Machine::branch(holds(parts[1]), body, [&] { run(parts[4].parts); }); break;
      case action::count: Machine::count(value(parts[2]) % 2U, value(parts[1]) % 5U, counted_body); break;
      case action::count_in_steps: Machine::count(1U, value(parts[1]) % 9U, value(parts[2]) % 4U, counted_body); break;
      default: {
        number turns = 0U;
        Machine::repeat([&] { return turns++ < 3U && holds(parts[1]); }, body);
      }
    }
  }

  Machine machine_;
  const number first_cell_;
  std::vector<number*> numbers_;
  std::vector<whole*> bundles_;
};

void check_program(std::uint64_t seed) {
  const bool has_effects = seed % 2 == 0;
  const phrase program = writer(seed, has_effects).block(0, false);
  std::vector<unsigned> cells = random_values<unsigned>(std::size_t{items} * own_cells);
  std::vector<bundle> elements;
  for (unsigned id = 0; id < items; ++id) elements.push_back({id, {cells[id], 7 * id}, {3, id, cells[id + 1], 0}});

  vector<unsigned> device_cells(cells);
  vector<bundle> device_elements(elements);
  const auto traced = [&, machine = on_device{device_cells.view()}](auto& element) {
    interpreter<on_device>(machine, element).run(program);
  };
  if (has_effects) {
    ASSERT_OK(vl::for_each(device_elements, traced));
  } else {
    ASSERT_OK(vl::transform(device_elements, device_elements, [&](auto element) { return traced(element), element; }));
  }
  for (bundle& element : elements) interpreter<on_host>({cells}, element).run(program);
  EXPECT_SAME(download(device_elements), elements);
  EXPECT_SAME(download(device_cells), cells);
}

TEST(Statements, AgreeWithPlainCpp) { for_each_seed(6, check_program); }

}  // namespace
}  // namespace volley::test
