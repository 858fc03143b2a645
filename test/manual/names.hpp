// What the manual's snippets may use without declaring it.
#pragma once

#include <boost/describe/class.hpp>
#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <vector>
#include <volley/volley.hpp>

namespace vl = volley;
using vl::_1;
using vl::_2;

/// Made afresh for each page.
struct names {
  vl::command_queue q = vl::default_queue();
  std::vector<float> host{4, -2, 1, 0, 3, -5, 9, 7};
  vl::vector<float> v{host};
  vl::vector<float> in{host};
  vl::vector<float> out = vl::vector<float>(host.size());
  vl::vector<float> scores{host};
  vl::vector<float> values{host};
  vl::vector<int> keys{1, 1, 2, 2, 2, 5, 7, 7};
  vl::vector<int> indices{0, 1, 2, 3, 4, 5, 6, 7};
  vl::vector<std::uint8_t> bytes{'o', 'n', 'e', ' ', 't', 'w', 'o', ' '};
};

/// Follows each snippet.
inline void expect_no_failure(const char* snippet) {
  const vl::result<void> finished = vl::default_queue().finish();
  if (finished) return;
  std::cerr << snippet << ": " << finished.error().message() << '\n';
  std::exit(1);
}
