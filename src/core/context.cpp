#include <algorithm>
#include <cmath>
#include <cstdio>
#include <locale>
#include <sstream>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <volley/core/context.hpp>

#include "core/context_state.hpp"
#include "core/tuning_file.hpp"
#include "core/weak_registry.hpp"
#include "runtime/environment.hpp"
#include "runtime/quirks.hpp"

namespace volley {
namespace detail {

namespace {

/// A number with an optional unit: K, M, G or T, alone or with B or iB. All are powers of 1024.
result<std::size_t> memory_limit_setting() {
  const std::string given = environment("VOLLEY_MEMORY_LIMIT");
  const std::string text = boost::to_upper_copy(boost::trim_copy(given));
  if (text.empty()) return pool::no_limit;
  const std::size_t length = std::min(text.find_first_not_of("0123456789."), text.size());
  // libc++ before 20 has no `from_chars` for a `double`.
  std::istringstream digits(text.substr(0, length));
  digits.imbue(std::locale::classic());
  double number = 0;
  if (!(digits >> number) || !digits.eof()) number = -1;
  const std::string unit = boost::trim_copy(text.substr(length));
  for (const std::string prefix : {"", "K", "M", "G", "T"}) {
    const bool matches = unit == prefix || unit == prefix + "B" || (!prefix.empty() && unit == prefix + "IB");
    if (matches && number >= 0 && number < std::ldexp(1.0, 64)) return static_cast<std::size_t>(number);
    number *= 1024;
  }
  return error(errc::invalid_argument, "VOLLEY_MEMORY_LIMIT=\"" + given + "\" is not a size such as 512M or 2GiB");
}

using context_registry = weak_registry<std::pair<cl_context, cl_device_id>, context_state>;

context_ptr make_context(const result<driver_context_ptr>& driver) {
  if (!driver) return failed_context(driver.error());
  if (error defect = known_defect((*driver)->device())) return failed_context(std::move(defect));
  const result<std::size_t> limit = memory_limit_setting();
  if (!limit) return failed_context(limit.error());
  const result<kernel_choice> kernels = choose_kernels((*driver)->device());
  if (!kernels) return failed_context(kernels.error());
  const result<std::vector<tuning>> tuned = stored_tuning((*driver)->device());
  if (!tuned) return failed_context(tuned.error());
  context_ptr state = plain_context(*driver, *kernels);
  state->memory->set_limit(*limit);
  state->tuned = *tuned;
  state->logs = is_switched_on("VOLLEY_LOG");
  if (state->logs && !kernels->reason.empty()) std::fputs(("volley: " + kernels->reason + "\n").c_str(), stderr);
  return state;
}

}  // namespace

context_ptr plain_context(const driver_context_ptr& driver, kernel_choice kernels) {
  auto state = std::make_shared<context_state>();
  state->driver = driver;
  state->memory = std::make_shared<pool>(driver);
  state->staging = std::make_shared<pool>(driver);
  state->programs.emplace(driver);
  state->kernels = std::move(kernels);
  return state;
}

context_ptr failed_context(error failure) {
  auto state = std::make_shared<context_state>();
  state->failure = std::move(failure);
  return state;
}

context_ptr shared_context(cl_context context, cl_device_id device) {
  return context_registry::all().find_or_add({context, device},
                                             [&] { return make_context(driver_context::share(context, device)); });
}

}  // namespace detail

context::context(const volley::device& on) {
  if (on.error()) {
    state_ = detail::failed_context(on.error());
    return;
  }
  state_ = detail::make_context(detail::driver_context::create(on.native()));
  detail::context_registry::all().find_or_add({native(), on.native()}, [&] { return state_; });
}

device context::device() const {
  return error() ? detail::inside::make<volley::device>(error()) : volley::device(state_->driver->device().id);
}
error context::error() const { return state_->failure; }
cl_context context::native() const { return error() ? nullptr : state_->driver->native(); }
memory_stats context::memory_stats() const { return error() ? volley::memory_stats() : state_->memory->stats(); }

void context::set_memory_limit(std::size_t bytes) const {
  if (!error()) state_->memory->set_limit(bytes);
}

}  // namespace volley
