// Assertions on futures, results and objects that carry an error.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <string_view>
#include <thread>
#include <type_traits>
#include <vector>
#include <volley/volley.hpp>

namespace volley::test {

/// The error of a future (after waiting), of a result or of an object such as a vector; false if there is none.
template <class T>
error error_of(T&& subject) {
  if constexpr (requires { subject.wait(); }) {
    return error_of(subject.wait());
  } else if constexpr (requires { subject.has_value(); }) {
    return subject.has_value() ? error{} : subject.error();
  } else {
    return subject.error();
  }
}

template <class T>
testing::AssertionResult succeeded(T&& subject) {
  if (const error failure = error_of(subject)) return testing::AssertionFailure() << failure.message();
  return testing::AssertionSuccess();
}

template <class T>
testing::AssertionResult failed_with(T&& subject, errc code, std::string_view cause = {}) {
  const error failure = error_of(subject);
  if (!failure) return testing::AssertionFailure() << "it succeeded";
  if (failure != code) return testing::AssertionFailure() << "another error: " << failure.message();
  if (std::string_view(failure.message()).find(cause) == std::string_view::npos) {
    return testing::AssertionFailure() << '"' << cause << "\" is not in: " << failure.message();
  }
  return testing::AssertionSuccess();
}

/// A silent step down would hide a tuned kernel that does not build.
template <class Future>
testing::AssertionResult ran_first_choice(Future&& call) {
  if (auto outcome = succeeded(call); !outcome) return outcome;
  const auto report = call.report();
  if (report.fell_back) return testing::AssertionFailure() << "it fell back to " << report.strategy;
  return testing::AssertionSuccess();
}

/// The value of a future. A failure fails the test and gives a default value.
template <class Future>
auto value_of(Future&& call) {
  auto outcome = call.get();
  using value_type = std::remove_cvref_t<decltype(*outcome)>;
  if (outcome.has_value()) return value_type(*std::move(outcome));
  ADD_FAILURE() << outcome.error().message();
  return value_type{};
}

/// `download(range)` or `download(first, last)`: the elements as a `std::vector`.
template <class... Range>
auto download(Range&&... range) {
  return value_of(to_host(std::forward<Range>(range)...));
}

/// Compares long vectors, and names the first difference.
template <class T>
testing::AssertionResult same_elements(const std::vector<T>& actual, const std::vector<T>& expected) {
  if (actual.size() != expected.size()) {
    return testing::AssertionFailure() << actual.size() << " elements instead of " << expected.size();
  }
  const auto [got, wanted] = std::mismatch(actual.begin(), actual.end(), expected.begin());
  if (got == actual.end()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "element " << got - actual.begin() << " of " << actual.size() << " is "
                                     << testing::PrintToString(T(*got)) << " instead of "
                                     << testing::PrintToString(T(*wanted));
}

/// Whether what library threads are to bring about happens within a minute.
template <class Condition>
bool eventually(const Condition& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

}  // namespace volley::test

#define EXPECT_OK(...) EXPECT_TRUE(::volley::test::succeeded(__VA_ARGS__))
#define ASSERT_OK(...) ASSERT_TRUE(::volley::test::succeeded(__VA_ARGS__))
/// `EXPECT_FIRST_CHOICE(future)`: the call succeeded without falling back.
#define EXPECT_FIRST_CHOICE(...) EXPECT_TRUE(::volley::test::ran_first_choice(__VA_ARGS__))
/// `EXPECT_ERROR(subject, errc[, text in the message])`
#define EXPECT_ERROR(...) EXPECT_TRUE(::volley::test::failed_with(__VA_ARGS__))
/// `EXPECT_SAME(actual_vector, expected_vector)`
#define EXPECT_SAME(...) EXPECT_TRUE(::volley::test::same_elements(__VA_ARGS__))
