#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <thread>
#include <vector>

#include "runtime/latch.hpp"

namespace volley::test {

inline constexpr int crowd_size = 8;

/// Runs `body(number)` on eight threads that start together, and waits for them.
template <class Body>
void in_a_crowd(const Body& body) {
  detail::latch start(crowd_size);
  std::vector<std::jthread> threads;
  threads.reserve(crowd_size);
  for (int number = 0; number < crowd_size; ++number) {
    threads.emplace_back([&, number] {
      start.arrive_and_wait();
      body(number);
    });
  }
}

}  // namespace volley::test
