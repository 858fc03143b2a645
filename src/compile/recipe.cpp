#include "compile/recipe.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "compile/node.hpp"

namespace volley::detail {

recipe::recipe(const char* file) : file_(file), index_(make_node(op::position, index_type())) {}

recipe& recipe::define(const char* name, std::size_t value) {
  const auto same =
      std::ranges::find_if(definitions_, [&](const definition& each) { return std::strcmp(each.name, name) == 0; });
  (same != definitions_.end() ? *same : definitions_.emplace_back()) = {name, static_cast<std::int64_t>(value)};
  return *this;
}

recipe& recipe::alias(const char* name, const type& of) {
  ports_.push_back({name, role::alias, &of});
  return *this;
}

recipe& recipe::input(const char* name, const sequence& in) {
  ports_.push_back({name, role::input, &in.element(), in.load(index_), {index_}});
  return *this;
}

recipe& recipe::output(const char* name, const sequence& out, const type& value) {
  const term stored = parameter(value);
  ports_.push_back({name, role::output, &value, out.store(index_, stored), {index_, stored}});
  return *this;
}

recipe& recipe::function(const char* name, const unary& function, const type& argument) {
  const term only = parameter(argument);
  const term body = function(only);
  ports_.push_back({name, role::function, body->of, body, {only}});
  return *this;
}

recipe& recipe::function(const char* name, const binary& function, const type& arguments) {
  return this->function(name, function, arguments, arguments);
}

recipe& recipe::function(const char* name, const binary& function, const type& first, const type& second) {
  const term left = parameter(first);
  const term right = parameter(second);
  const term body = function(left, right);
  ports_.push_back({name, role::function, body->of, body, {left, right}});
  return *this;
}

recipe& recipe::uniform(const char* name, const term& value) {
  ports_.push_back({name, role::uniform, value->of, value});
  return *this;
}

recipe& recipe::allow_in_place() {
  in_place_ = true;
  return *this;
}

std::size_t recipe::vectorize(std::size_t bytes) {
  std::size_t widest = 0;
  std::size_t alignment = bytes;
  for (const port& each : ports_) {
    if (!each.body) continue;
    widest = std::max<std::size_t>(widest, each.body->widest_stream);
    alignment = std::min<std::size_t>(alignment, each.body->stream_alignment);
  }
  const std::size_t longest = widest != 0 ? std::bit_floor(bytes / widest) : 0;
  // One class for all misalignments keeps the number of kernels small.
  run_ = longest != 0 && longest <= alignment ? longest : 1;
  return run_;
}

recipe& recipe::option(const char* text) {
  options_ = text;
  return *this;
}

}  // namespace volley::detail
