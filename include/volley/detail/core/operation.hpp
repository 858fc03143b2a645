#pragma once

#include <chrono>
#include <functional>
#include <initializer_list>

#include <volley/core/report.hpp>
#include <volley/detail/core/call.hpp>

// The untyped half of a future: a finished call's events and verdict.
namespace volley::detail {

error await(operation& work);
bool has_ended(operation& work);
bool ends_within(operation& work, std::chrono::duration<double> patience);
cl_event event_of(operation& work);
call_report report_of(const operation& work);
const verdict_ptr& verdict_of(const operation& work);
const queue_ptr& queue_of(const operation& work);
/// If the call was refused, dismisses the failure and gives it.
error take_over(operation& work);
/// What a default-constructed future has.
operation_ptr no_operation();
/// Ends when all have, and fails as the first that does.
operation_ptr joined(std::initializer_list<operation_ptr> parts);
/// Runs `job` on a library thread once the work has ended.
void after(const operation_ptr& work, std::function<void()> job);

/// The work of a continuation, which ends with `complete`. Waiting for it fails once the program is exiting.
operation_ptr host_operation();
void complete(operation& work);

/// The first element of a `snapshot`, which may be null if it is empty.
const void* host_data(const sequence& snapshot);
/// Has library threads make the system provide fresh memory, which takes longer than filling it.
void touch_pages(void* fresh, std::size_t bytes);

}  // namespace volley::detail
