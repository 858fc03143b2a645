#include "codegen/emitter.hpp"

#include <algorithm>
#include <future>

#include "codegen/image_access.hpp"
#include "codegen/user_source.hpp"

namespace volley::detail {

namespace {

/// A value used under many separate conditions is computed under each, which can multiply.
constexpr std::size_t most_statements = 200'000;

/// How many times as many values as a function has it may compute before its shared ones leave their conditions.
constexpr std::size_t most_repeats = 4;

/// A level takes kilobytes of stack, and a thread has 1 MiB on Windows and half that on macOS. So a deep expression
/// goes on in a new thread.
constexpr std::size_t levels_per_stack = 100;

/// How the name of a constant starts that is read from the table.
constexpr std::string_view in_table = "(*(const global ";

/// Whether it can neither trap, nor touch memory, nor fail to end, whatever its operands are.
bool is_arithmetic(const node& at) {
  const std::string_view text = at.text;
  switch (at.kind) {
    case op::infix: return (text != "/" && text != "%") || at.of->holds_floats();
    case op::builtin: return !text.starts_with("vl_") || text.starts_with("vl_float_");
    case op::literal:
    case op::prefix:
    case op::convert:
    case op::reinterpret:
    case op::choose:
    case op::member:
    case op::compose: return at.of->kind != type_kind::none;
    default: return at.is_argument();
  }
}

bool is_comparison(std::string_view symbol) {
  return symbol == "==" || symbol == "!=" || symbol == "<" || symbol == ">" || symbol == "<=" || symbol == ">=";
}

/// Whether what is below it must be evaluated in its place, and not as a value.
bool is_opaque(const node& at) {
  return at.kind == op::statements || at.kind == op::block || at.kind == op::read || at.kind == op::address ||
         (at.kind == op::assign && at.operands[0]->kind != op::element);
}

void name_records(const type& of, type_names& types, renaming& changes) {
  // With all of its namespaces, with the inner ones, and with none.
  for (std::string_view name = of.name; !name.empty();) {
    changes.names.emplace(name, types(of));
    const std::size_t colons = name.find("::");
    name.remove_prefix(colons == std::string_view::npos ? name.size() : colons + 2);
  }
  if (of.lane != nullptr) name_records(*of.lane, types, changes);
  for (const field& each : of.fields) {
    changes.members.insert(each.name);
    name_records(*each.of, types, changes);
  }
}

}  // namespace

/// The statements of one function. Each value gets a variable, which is known until its C block ends.
class emitter::block {
 public:
  /// If `shares`, arithmetic with several users is computed ahead of the conditions that they lie under.
  block(emitter& owner, node_names given, const node& body, bool shares)
      : owner_(owner), known_(std::move(given)), shares_(shares) {
    count_uses(body);
  }

  /// Whether it gave up, since values under separate conditions were multiplying.
  [[nodiscard]] bool is_repetitive() const { return !shares_ && computed_ > most_repeats * uses_.size(); }

  std::string value(const node& at) {
    if (const auto found = known_.find(&at); found != known_.end()) return found->second;
    if (owner_.names_made_ > most_statements) {
      owner_.failure = {errc::invalid_argument,
                        "a function has more than " + std::to_string(most_statements) + " operations"};
    }
    if (owner_.failure || is_repetitive()) return "0";
    ++computed_;
    const bool needs_stack = ++depth_ % levels_per_stack == 0;
    std::string name = needs_stack ? std::async(std::launch::async, [&] { return compute(at); }).get() : compute(at);
    --depth_;
    made_.push_back(&at);
    return known_[&at] = std::move(name);
  }

  std::string text;

 private:
  std::string type_name(const node& at) { return owner_.types(*at.of); }
  std::string operand(const node& at, std::size_t index) { return value(*at.operands[index]); }
  std::string fresh_name() { return "vl_" + std::to_string(owner_.names_made_++); }

  std::string variable(const node& at, const std::string& expression) {
    if (at.of->kind == type_kind::none) return statement(expression);
    std::string name = fresh_name();
    const std::string cast = at.of->is_scalar() && !at.of->is_half() ? "(" + type_name(at) + ")" : "";
    text += "  const " + type_name(at) + " " + name + " = " + cast + "(" + expression + ");\n";
    return name;
  }

  /// An operand that C can compute with.
  std::string number(const node& at, std::size_t index) {
    return at.operands[index]->of->is_half() ? "vl_half_to_float(" + operand(at, index) + ")" : operand(at, index);
  }

  /// The variable for a number that C has computed.
  std::string rounded(const node& at, const std::string& expression) {
    return variable(at, at.of->is_half() ? "vl_float_to_half((float)(" + expression + "))" : expression);
  }

  std::string conversion(const node& at) {
    const type& from = *at.operands[0]->of;
    if (at.of->is_half() && from.is_half()) return variable(at, operand(at, 0));
    // An integer may go through `float`, which only rounds those that are beyond every finite half.
    if (at.of->is_half() && from.kind == type_kind::floating && from.size == sizeof(double))
      return variable(at, "vl_double_to_half(" + operand(at, 0) + ")");
    return rounded(at, number(at, 0) + (at.of == &bool_type() ? " != 0" : ""));
  }

  std::string reinterpretation(const node& at) {
    const std::string bits = operand(at, 0) + (at.operands[0]->of->is_half() ? ".bits" : "");
    return variable(
        at, at.of->is_half() ? "vl_half_with_bits(as_ushort(" + bits + "))" : "as_" + type_name(at) + "(" + bits + ")");
  }

  std::string builtin_call(const node& at) {
    const std::string_view name = at.text;
    owner_.builtins.insert(name);
    const bool orders = name.starts_with("vl_float_") && is_flushed(*at.operands[0]);
    std::string call = orders ? by_bits(name.substr(name.rfind('_') + 1), *at.operands[0]) : std::string(name) + "(";
    for (std::size_t index = 0; index < at.operands.size(); ++index)
      call += (index > 0 ? ", " : "") + number(at, index);
    return rounded(at, call + ")");
  }

  std::string statement(const std::string& expression) {
    text += "  " + expression + ";\n";
    return {};
  }

  /// Whether the device would take a subnormal for zero in comparing it.
  [[nodiscard]] bool is_flushed(const node& compared) const {
    const type& lane = compared.of->kind == type_kind::vector ? *compared.of->lane : *compared.of;
    return owner_.flushes_subnormals_ && lane.kind == type_kind::floating && lane.size == sizeof(float);
  }

  /// The start of a call of a macro in lib/functions/bits.cl.
  std::string by_bits(std::string_view operation, const node& compared) {
    owner_.builtins.insert("vl_bits_");
    const std::string lanes = compared.of->kind == type_kind::vector ? std::to_string(compared.of->lanes) : "";
    return "vl_bits_" + std::string(operation) + "(int" + lanes + ", ";
  }

  std::string operand_list(const node& at, std::string list = {}) {
    for (const term& each : at.operands) {
      if (each->kind != op::callable) list += (list.empty() ? "" : ", ") + value(*each);
    }
    return list;
  }

  /// The address space of a named value, as a qualifier.
  static std::string space_of(const std::string& name) { return name.starts_with(in_table) ? "global " : ""; }

  /// An array inside another aggregate is declared bare, so it is reached through its wrapper's type.
  std::string inner(const type& of, const std::string& path, const std::string& qualifier) {
    return of.kind == type_kind::array ? "(*(" + qualifier + owner_.types(of) + "*)&" + path + ")" : path;
  }

  /// A member or a subscript of a value.
  std::string selected(const node& at) {
    const type& whole = *at.operands[0]->of;
    const std::string name = operand(at, 0);
    const std::string qualifier = "const " + space_of(name);
    if (at.kind == op::member) return inner(*at.of, name + type_names::selector(whole, at.number), qualifier);
    const std::string index = operand(at, 1);
    if (whole.kind != type_kind::vector) return inner(*at.of, name + ".e[" + index + "]", qualifier);
    // OpenCL C 1.2 cannot index a vector, and an array would not stay in registers.
    std::string lanes;
    for (std::size_t lane = whole.lanes; lane-- > 1;)
      lanes +=
          "(uint)" + index + " == " + std::to_string(lane) + " ? " + name + type_names::selector(whole, lane) + " : ";
    return lanes + name + type_names::selector(whole, 0);
  }

  struct lvalue {
    std::string text;
    std::string space;
  };

  /// The arguments with which lib/functions/image.cl finds the pixel.
  std::string pixel_of(const node& element) {
    owner_.builtins.insert("vl_image_");
    const std::string first = operand(element, 0);
    return owner_.argument(*element.operands[0]) + "_image, " + first + " + " + operand(element, 1);
  }

  lvalue place(const node& at) {
    if (at.is_in_image() && !known_.contains(&at))
      return {variable(at, image_read(*at.operands[0], pixel_of(at), owner_.types)), ""};
    if (at.kind == op::element && !known_.contains(&at)) {
      const std::string pointer = operand(at, 0);
      return {pointer + "[" + operand(at, 1) + "]", "global "};
    }
    if (at.kind != op::member && at.kind != op::subscript) {
      const std::string name = value(at);
      return {name, space_of(name)};
    }
    const type& whole = *at.operands[0]->of;
    const auto [outer, space] = place(*at.operands[0]);
    const std::string index = at.kind == op::member ? std::to_string(at.number) : operand(at, 1);
    if (whole.kind == type_kind::vector)
      return {"((" + space + type_name(at) + "*)&" + outer + ")[" + index + "]", space};
    const std::string step = at.kind == op::member ? type_names::selector(whole, at.number) : ".e[" + index + "]";
    return {inner(*at.of, outer + step, space), space};
  }

  /// Gives the start of its variables' names.
  std::string with_variables(const node& at) {
    const std::size_t variables = at.operands.size() / 2;
    std::vector<std::string> names;
    for (std::size_t number = 0; number < variables; ++number) names.push_back(operand(at, 2 * number + 1));
    std::string start = fresh_name() + "_";
    const std::size_t outer = made_.size();
    for (std::size_t number = 0; number < variables; ++number) {
      const node& variable = *at.operands[2 * number];
      if (variable.number != 0) {
        const std::string name = start + std::to_string(number);
        statement("VL_UNUSED " + type_name(variable) + " " + name + " = " + std::exchange(names[number], name));
      } else {
        statement("(void)" + names[number]);
      }
      made_.push_back(&variable);
      known_[&variable] = names[number];
    }
    discard(*at.operands.back());
    forget_from(outer);
    return start;
  }

  std::string loop(const node& at) {
    text += "  for (;;) {\n";
    const std::size_t outer = made_.size();
    discard(*at.operands[0]);
    forget_from(outer);
    text += "  }\n";
    return {};
  }

  /// At the end of a C block.
  void forget_from(std::size_t outer) {
    for (; made_.size() > outer; made_.pop_back()) known_.erase(made_.back());
  }

  std::string compute(const node& at) {
    switch (at.kind) {
      case op::pointer:
        return at.operands.empty() ? owner_.argument(at) : "(" + owner_.argument(at) + " + " + operand(at, 0) + ")";
      case op::constant:
      case op::count:
      case op::shared:
      case op::cell: return owner_.argument(at);
      case op::literal: return rounded(at, std::to_string(static_cast<std::int64_t>(at.number)) + "L");
      case op::prefix: return rounded(at, at.text + number(at, 0));
      case op::infix: {
        const std::string left = number(at, 0);
        if (is_comparison(at.text) && is_flushed(*at.operands[0]))
          return variable(at,
                          by_bits("compare", *at.operands[0]) + left + ", " + at.text + ", " + operand(at, 1) + ")");
        return rounded(at, left + " " + at.text + " " + number(at, 1));
      }
      case op::builtin: return builtin_call(at);
      case op::convert: return conversion(at);
      case op::reinterpret: return reinterpretation(at);
      case op::choose: return branch(at);
      case op::member:
      case op::subscript: return variable(at, selected(at));
      case op::compose: return aggregate(at);
      case op::element: return variable(at, place(at).text);
      case op::read: return variable(at, place(*at.operands[0]).text);
      case op::address: return "&" + place(*at.operands[0]).text;
      case op::statements:
        for (const term& each : at.operands) discard(*each);
        return {};
      case op::loop: return loop(at);
      case op::leave: return statement("break");
      case op::block: return with_variables(at);
      case op::result: return operand(at, 0) + std::to_string(at.number);
      case op::nothing: return {};
      case op::assign: {
        const std::string stored = operand(at, 1);
        const node& target = *at.operands[0];
        if (target.is_in_image()) return statement(image_write(*target.operands[0], pixel_of(target), stored));
        return statement(place(target).text + " = " + stored);
      }
      case op::sequenced: discard(*at.operands[0]); return operand(at, 1);
      case op::effect: return discard(*at.operands[0]);
      case op::fault: return report(at);
      case op::call: {
        const std::string arguments = operand_list(at, at.definition->is_block ? "VL_PASS" : "");
        const std::string called = owner_.user_entry(at) + "(" + arguments + ")";
        return variable(at, at.of == &bool_type() ? called + " != 0" : called);
      }
      default:
        owner_.failure = {errc::invalid_argument, "a traced value is used outside the function that it belongs to"};
        return "0";
    }
  }

  std::string discard(const node& at) {
    const std::string name = value(at);
    return at.of->kind == type_kind::none ? "" : statement("(void)" + name);
  }

  std::string aggregate(const node& at) {
    if (at.of->kind == type_kind::vector) return variable(at, "(" + type_name(at) + ")(" + operand_list(at) + ")");
    const auto is_zero_already = [&](const node& part) {
      return at.of->kind == type_kind::array && part.kind == op::literal && part.number == 0;
    };
    for (const term& part : at.operands) {
      if (!is_zero_already(*part)) value(*part);
    }
    std::string name = fresh_name();
    statement(type_name(at) + " " + name + " = {0}");
    for (std::size_t index = 0; index < at.operands.size(); ++index) {
      if (is_zero_already(*at.operands[index])) continue;
      statement(inner(*at.operands[index]->of, name + type_names::selector(*at.of, index), "") + " = " +
                operand(at, index));
    }
    return name;
  }

  std::string report(const node& at) {
    std::string numbers = operand_list(at);
    for (std::size_t given = at.operands.size(); given <= fault_numbers; ++given)
      numbers += given == 0 ? "0UL" : ", 0UL";
    return statement("vl_report_fault(vl_status, " + std::to_string(at.number) + ", (ulong8)(" + numbers + "))");
  }

  std::string branch(const node& at) {
    const std::string condition = operand(at, 0);
    // What both sides need is computed once, or a chain of conditions would double at every link.
    for (const node* shared : owner_.unconditional(at)) {
      const bool is_value = shared->of->kind != type_kind::none || shared->kind == op::block;
      if (shared != &at && is_value && !is_assigned(*shared, at)) value(*shared);
    }
    std::map<const node*, bool> seen;
    for (std::size_t side = 1; shares_ && side <= 2; ++side) compute_shared(*at.operands[side], seen);
    std::string name = at.of->kind == type_kind::none ? "" : fresh_name();
    if (!name.empty()) statement(type_name(at) + " " + name);
    for (const std::size_t side : {1U, 2U}) {
      text += side == 1 ? "  if (" + condition + ") {\n" : "  } else {\n";
      const std::size_t outer = made_.size();
      const std::string result = operand(at, side);
      if (!name.empty()) statement(name + " = " + result);
      forget_from(outer);
    }
    text += "  }\n";
    return name;
  }

  void count_uses(const node& at) {
    if (uses_[&at]++ > 0) return;
    for (const term& each : at.operands) count_uses(*each);
  }

  /// Computes the arithmetic below `at` that has several users. Gives whether `at` could be computed where it is not
  /// needed.
  bool compute_shared(const node& at, std::map<const node*, bool>& seen) {
    if (known_.contains(&at)) return true;
    if (const auto found = seen.find(&at); found != seen.end()) return found->second;
    if (is_opaque(at)) return false;
    bool is_harmless = is_arithmetic(at);
    for (const term& each : at.operands) is_harmless = compute_shared(*each, seen) && is_harmless;
    if (is_harmless && uses_[&at] > 1) value(at);
    return seen[&at] = is_harmless;
  }

  bool is_assigned(const node& element, const node& within) {
    return element.kind == op::element && std::ranges::any_of(owner_.unconditional(within), [&](const node* other) {
             return other->kind == op::assign && other->operands[0].get() == &element;
           });
  }

  emitter& owner_;
  node_names known_;
  std::vector<const node*> made_;
  std::map<const node*, std::size_t> uses_;
  bool shares_;
  std::size_t computed_ = 0;
  std::size_t depth_ = 0;
};

emitter::emitter(const listing& found, const constant_table& table, bool flushes_subnormals)
    : flushes_subnormals_(flushes_subnormals) {
  for (const auto& [leaf, offset] : table.entries)
    arguments_.emplace(leaf,
                       std::string(in_table) + types(*leaf->of) + "*)(vl_table + " + std::to_string(offset) + "))");
  for (const node* leaf : found.leaves()) arguments_.emplace(leaf, "vl_argument" + std::to_string(arguments_.size()));
}

const std::vector<const node*>& emitter::unconditional(const node& value) {
  if (const auto found = unconditional_.find(&value); found != unconditional_.end()) return found->second;
  std::vector<const node*> order;
  std::set<const node*> seen;
  const auto visit = [&](const auto& self, const node& at) -> void {
    if (at.kind == op::callable || !seen.insert(&at).second) return;
    if (at.kind == op::choose) {
      self(self, *at.operands[0]);
      const auto& one_side = unconditional(*at.operands[1]);
      const std::set<const node*> on_one_side(one_side.begin(), one_side.end());
      for (const node* other : unconditional(*at.operands[2])) {
        if (on_one_side.contains(other) && seen.insert(other).second) order.push_back(other);
      }
    } else if (at.kind == op::block) {
      for (std::size_t first_value = 1; first_value < at.operands.size(); first_value += 2)
        self(self, *at.operands[first_value]);
    } else if (!is_opaque(at)) {
      for (const term& operand : at.operands) self(self, *operand);
    }
    order.push_back(&at);
  };
  visit(visit, value);
  return unconditional_[&value] = std::move(order);
}

std::string emitter::statements(const term& body, const node_names& given, const std::string& use) {
  const std::size_t names_before = names_made_;
  for (bool shares = false;; shares = true) {
    block code(*this, given, *body, shares);
    const std::string result = code.value(*body);
    if (!code.is_repetitive())
      return body->of->kind == type_kind::none ? code.text : code.text + "  " + use + result + ";\n";
    names_made_ = names_before;
  }
}

void emitter::define(const std::string& name, std::span<const term> parameters, const term& body,
                     const std::string& qualifier) {
  std::string head = qualifier + " " + types(*body->of) + " " + name + "(VL_ENV";
  node_names given;
  for (const term& parameter : parameters) {
    const std::string own = "vl_parameter" + std::to_string(given.size());
    head += ", VL_UNUSED " + types(*parameter->of) + " " + own;
    given.emplace(parameter.get(), own);
  }
  const std::string code = statements(body, given, "return ");
  functions += head + ") {\n" + code + "}\n";
}

std::string emitter::user_entry(const node& call) {
  const user_function& function = *call.definition;
  renaming changes;
  name_records(*call.of, types, changes);
  // Pairs, tuples, arrays and complex numbers have no name that OpenCL C could use.
  changes.names.emplace("vl_result_t", types(*call.of));
  std::string parameters = "VL_ENV";
  const std::size_t arguments = call.operands.size() - function.captures.size();
  for (std::size_t index = 0; index < call.operands.size(); ++index) {
    const node& operand = *call.operands[index];
    name_records(*operand.of, types, changes);
    if (index < arguments) changes.names.emplace("vl_argument" + std::to_string(index + 1) + "_t", types(*operand.of));
    if (!function.is_block) continue;
    const std::string& name = index < arguments ? function.parameters[index] : function.captures[index - arguments];
    if (operand.kind == op::callable) {
      const auto [entry, is_new] = callables_.emplace(&operand, "vl_callable" + std::to_string(callables_.size()));
      if (is_new)
        define(entry->second, {operand.operands.data(), operand.operands.size() - 1}, operand.operands.back());
      for (const term& part : operand.operands) name_records(*part->of, types, changes);
      changes.calls[name] = entry->second + (operand.operands.size() > 1 ? "(VL_PASS, " : "(VL_PASS");
      continue;
    }
    const bool is_pointer = operand.kind == op::pointer;
    parameters += ", VL_UNUSED " + (is_pointer ? "global " + types(*operand.of) + "* " : types(*operand.of) + " ") +
                  unreserved(name);
    changes.names[name] = unreserved(name);
    if (!is_pointer && operand.of->kind == type_kind::array) changes.arrays.insert(name);
  }

  std::string identity = std::to_string(reinterpret_cast<std::uintptr_t>(&function)) + types(*call.of) + parameters;
  for (const auto& renamed : changes.names) identity += renamed.second;
  for (const auto& captured : changes.calls) identity += captured.second;
  if (const auto found = user_entries_.find(identity); found != user_entries_.end()) return found->second;
  changes.prefix = "vl_user" + std::to_string(user_entries_.size()) + "_";
  const renamed_source renamed = rename(function, changes);
  if (renamed.failure && !failure) failure = renamed.failure;
  if (renamed.needs_double) types(scalar_type(type_kind::floating, sizeof(double)));
  if (function.is_block) {
    functions += "VL_INLINE " + (call.of == &bool_type() ? "bool" : types(*call.of)) + " " + renamed.entry + "(" +
                 parameters + ")\n";
  }
  functions += renamed.text + "#line 1 \"generated\"\n";
  return user_entries_[identity] = renamed.entry;
}

}  // namespace volley::detail
