// Makes warm calls, for perf/instructions to count.
// Usage: warm_calls CASE CALLS    Without arguments it lists the cases.
#include <cstdint>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <volley/volley.hpp>

// Only what runs inside this function is counted.
extern "C" [[gnu::noinline]] void counted_calls(const std::function<void(int)>& call, int calls) {
  for (int turn = 0; turn < calls; ++turn) call(turn);
}

int main(int argc, char** argv) {
  namespace vl = volley;
  using vl::_1;
  const vl::command_queue q = vl::default_queue();
  const vl::vector<std::uint32_t> in(4096, 2U, q);
  vl::vector<std::uint32_t> out(4096, q);
  const std::map<std::string, std::function<void(int)>> cases{
      {"transform", [&](int) { vl::transform(in, out, _1 * 3U + 1U, q); }},
      {"transform_of_other_parts",
       [&](int turn) {
         vl::transform(in.begin() + turn * 16 % 128, in.end() - turn % 100, out.begin(), _1 * 3U + 1U, q);
       }},
      {"reduce", [&](int) { vl::reduce(in, q); }},
      {"copy_if", [&](int) { vl::copy_if(in, out, _1 > 1U, q); }},
      {"sort", [&](int) { vl::sort(out, q); }}};
  if (argc != 3 || !cases.contains(argv[1])) {
    for (const auto& each : cases) std::cout << each.first << '\n';
    return argc == 1 ? 0 : 2;
  }
  const int calls = std::stoi(argv[2]);
  for (int turn = 0; turn < calls; ++turn) cases.at(argv[1])(turn);
  q.finish();
  counted_calls(cases.at(argv[1]), calls);
  const vl::result<void> ended = q.finish();
  std::cerr << ended.error().message();
  return ended ? 0 : 1;
}
