#include "codegen/recipe.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "ir/listing.hpp"
#include "ir/pixel.hpp"

namespace volley::detail {

recipe::recipe(const char* file) : file_(file), index_(make_node(op::position, index_type())), sections_(1) {}

recipe& recipe::define(const char* name, std::size_t value) {
  const auto same = std::ranges::find_if(definitions_, [&](const definition& each) {
    return each.section == section_ && std::strcmp(each.name, name) == 0;
  });
  (same != definitions_.end() ? *same : definitions_.emplace_back()) = {name, static_cast<std::int64_t>(value),
                                                                        section_};
  return *this;
}

recipe& recipe::add(const char* name, role kind, const type& of, term body, term first, term second) {
  ports_.push_back({name, kind, &of, std::move(body), {std::move(first), std::move(second)}, section_});
  return *this;
}

recipe& recipe::alias(const char* name, const type& of) { return add(name, role::alias, of); }

recipe& recipe::input(const char* name, const sequence& in) {
  return add(name, role::input, in.element(), in.load(index_), index_);
}

recipe& recipe::output(const char* name, const sequence& out, const type& value) {
  term stored = parameter(value);
  term body = out.store(index_, stored);
  return add(name, role::output, value, std::move(body), index_, std::move(stored));
}

recipe& recipe::function(const char* name, const unary& function, const type& argument) {
  term only = parameter(argument);
  term body = function(only);
  const type& result = *body->of;
  return add(name, role::function, result, std::move(body), std::move(only));
}

recipe& recipe::function(const char* name, const binary& function, const type& arguments) {
  return this->function(name, function, arguments, arguments);
}

recipe& recipe::function(const char* name, const binary& function, const type& first, const type& second) {
  term left = parameter(first);
  term right = parameter(second);
  term body = function(left, right);
  const type& result = *body->of;
  return add(name, role::function, result, std::move(body), std::move(left), std::move(right));
}

recipe& recipe::uniform(const char* name, term value) {
  const type& of = *value->of;
  return add(name, role::uniform, of, std::move(value));
}

recipe& recipe::section(const char* file) {
  if (file != nullptr) sections_.push_back({file});
  section_ = file != nullptr ? sections() : 0;
  return *this;
}

recipe& recipe::in_chain(const char* call, const term& condition) {
  for (port& each : ports_) {
    if (each.body) each.body = naming_faults(each.body, call);
  }
  return condition && !std::exchange(is_guarded_, true) ? uniform("chain_proceeds", condition) : *this;
}

recipe& recipe::allow_overlap() {
  may_overlap_ = true;
  return *this;
}

recipe& recipe::rewrite(rewriter::rule special) {
  rewriter rewritten(std::move(special));
  for (port& each : ports_) {
    if (each.body) each.body = rewritten(each.body);
  }
  return *this;
}

recipe& recipe::allow_in_place() {
  in_place_ = true;
  return *this;
}

recipe& recipe::follow_rows() {
  follows_rows_ = true;
  return define("FOLLOWS_ROWS", 1);  // For the key.
}

std::size_t recipe::vectorize(std::size_t bytes) {
  std::size_t widest = 0;
  std::size_t alignment = bytes;
  for (const port& each : ports_) {
    if (!each.body || each.section != section_) continue;
    widest = std::max<std::size_t>(widest, each.body->widest_stream);
    alignment = std::min<std::size_t>(alignment, each.body->stream_alignment);
  }
  const std::size_t longest = widest != 0 ? std::bit_floor(bytes / widest) : 0;
  // One class for all misalignments keeps the number of kernels small.
  return sections_[section_].run = longest != 0 && longest <= alignment ? longest : 1;
}

recipe& recipe::option(const char* text) {
  options_ = text;
  return *this;
}

void recipe::list(listing& found) const {
  structure& key = found.key;
  key.add_address(file_);
  key.add_address(options_);
  for (const part& each : sections_) key.add(each.run);
  key.add(definitions_.size());
  for (const definition& each : definitions_) {
    key.add_address(each.name);
    key.add(static_cast<std::uint64_t>(each.value));
    key.add(each.section);
  }
  for (const port& each : ports_) {
    key.add_address(each.name);
    key.add_address(each.of);
    key.add(static_cast<std::uint64_t>(each.kind) | each.section << 8U);
    for (const term& parameter : each.parameters()) found.add(parameter);
    if (each.body) found.add(each.body);
    found.end_port();
  }
}

bool recipe::loops() const {
  return std::ranges::any_of(
      ports_, [&](const port& each) { return each.section == section_ && each.body && each.body->has(has_loop); });
}

bool recipe::samples() const {
  return std::ranges::any_of(ports_,
                             [](const port& each) { return each.body && contains(*each.body, is_sampled_fraction); });
}

bool recipe::is_scattered() const {
  return std::ranges::any_of(ports_, [&](const port& each) {
    return each.body && each.body->touched == coverage::scattered && !contains(*each.body, is_sampled_fraction);
  });
}

}  // namespace volley::detail
