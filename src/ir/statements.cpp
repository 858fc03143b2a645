// What slots and statements do, in a trace or outside any.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "ir/places.hpp"
#include "ir/trace.hpp"

namespace volley::detail {

/// The parts that were taken of a slot outside any trace.
struct slot::part_list {
  std::vector<std::pair<const link*, std::shared_ptr<void>>> all;
};

namespace {

/// `act(trace)`. A statement that is in no function is traced by itself.
void in_trace(std::uint64_t serial, const auto& act) {
  if (live_trace != nullptr) return act(*trace::of(serial));
  trace own(std::nullopt);
  act(own);
}

/// For a mistake in no function that nothing could report.
[[noreturn]] void give_up(const char* mistake) {
  std::fprintf(stderr, "volley: %s\n", mistake);
  std::abort();
}

bool same_step(const slot::link::step& left, const slot::link::step& right) {
  return left.number == right.number &&
         (left.index && right.index ? same_value(*left.index->read(), *right.index->read())
                                    : !left.index && !right.index);
}

bool refuses(const slot& element) {
  constexpr const char* mistake =
      "a temporary or an element of a const view is written: write to a variable, or to a writable view's element";
  if (element.is_element()) return false;
  if (live_trace == nullptr) give_up(mistake);
  live_trace->fail({errc::invalid_argument, mistake});
  return true;
}

}  // namespace

std::uint64_t slot::next_serial() { return live_trace->tick(); }

void slot::release() noexcept {
  delete link_;
  delete parts_;
}

term slot::read_with_care() const {
  if (live_trace != nullptr) return trace::of(link_ != nullptr ? link_->whole.first : serial_)->read(*this);
  if (link_ == nullptr) return value_->has(is_local) ? escaped_its_call(*value_->of) : value_;
  if (link_->whole.second == nullptr) return escaped_its_call(*link_->path.back().of);
  term value = link_->whole.second->read();
  for (const auto& [of, number, index] : link_->path)
    value = select_part(std::move(value), {of, number, index ? index->read() : nullptr});
  return value;
}

void slot::assign(term value) {
  if (live_trace == nullptr && link_ == nullptr) {
    value_ = std::move(value);
    serial_ = 0;
  } else {
    in_trace(link_ != nullptr ? link_->whole.first : serial_, [&](trace& within) { within.assign(*this, value); });
  }
  is_element_ = false;
}

void slot::store(const term& value) const {
  if (!refuses(*this)) in_trace(0, [&](trace& within) { within.add_effect(store_back(read(), value)); });
}

void* slot::part(const selector& which, part_maker make) const {
  trace* within = trace::of(link_ != nullptr ? link_->whole.first : serial_);
  auto made = std::make_unique<link>(link_ != nullptr    ? *link_
                                     : within != nullptr ? link{within->key_of(*this), {}}
                                                         : link{{0, this}, {}});
  made->path.push_back({which.of, which.number, which.index ? std::optional(slot(which.index)) : std::nullopt});
  if (within != nullptr) return within->keep(*this, make(made.release()));

  static auto& guard = *new std::mutex;  // Threads may share a const value.
  const std::scoped_lock lock(guard);
  if (parts_ == nullptr) parts_ = new part_list;
  for (const auto& [known, object] : parts_->all) {
    if (same_step(known->path.back(), made->path.back())) return object.get();
  }
  const link* kept = made.get();
  return parts_->all.emplace_back(kept, make(made.release())).second.get();
}

function_trace::function_trace(effects policy) : trace_(std::make_unique<trace>(policy)) {}
function_trace::~function_trace() = default;
term function_trace::finish(term result) { return trace_->finish(std::move(result)); }

statement_scope::statement_scope(term condition)
    : own_(live_trace == nullptr ? std::make_unique<trace>(std::nullopt) : nullptr), within_(live_trace) {
  within_->open(std::move(condition));
}

statement_scope::~statement_scope() { within_->close(); }
void statement_scope::otherwise() { within_->otherwise(); }
void statement_scope::refuse(const char* mistake) { within_->fail({errc::invalid_argument, mistake}); }

void leave_loop() {
  if (live_trace == nullptr) give_up("vl::break_ is not inside a vl::for_ or a vl::while_");
  live_trace->leave();
}

term full_expression::atomic(const char* operation, const slot& element, std::initializer_list<term> operands) {
  if (refuses(element)) return element.read();
  made_ = atomic_on(element.read(), operation, operands);
  in_trace(0, [&](trace& within) {
    within.add_effect(made_);
    within.open_atomics.push_back(made_.get());
  });
  if (live_trace != nullptr) return made_;
  return failed_term(*made_->of, error(errc::invalid_argument, "an atomic is only allowed in vl::for_each"));
}

full_expression::~full_expression() {
  if (live_trace != nullptr) std::erase(live_trace->open_atomics, made_.get());
}

term choose_between(term condition, term if_true, term if_false) {
  if (live_trace != nullptr) {
    live_trace->make_lazy(if_true);
    live_trace->make_lazy(if_false);
  }
  return choose(std::move(condition), std::move(if_true), std::move(if_false));
}

term after_call(term result) {
  if (live_trace != nullptr) live_trace->add_call(result);
  return result;
}

term kept_as_it_is(term value) {
  if (live_trace != nullptr) live_trace->pin_here(value);
  return value;
}

}  // namespace volley::detail
