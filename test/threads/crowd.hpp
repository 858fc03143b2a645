#pragma once

#include <gtest/gtest.h>

#include <chrono>
#include <cstddef>
#include <latch>
#include <thread>
#include <vector>

namespace volley::test {

inline constexpr int crowd_size = 8;

/// Runs `body(number)` on eight threads that start together, and waits for them.
template <class Body>
void in_a_crowd(const Body& body) {
  std::latch start(crowd_size);
  std::vector<std::jthread> threads;
  threads.reserve(crowd_size);
  for (int number = 0; number < crowd_size; ++number) {
    threads.emplace_back([&, number] {
      start.arrive_and_wait();
      body(number);
    });
  }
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
