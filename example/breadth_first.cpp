// Breadth-first search on a graph in CSR form, with one wait for each level. A host loop checks the result.
// Each vertex of the frontier claims its new neighbours with an atomic, and appends them to the next frontier.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <random>
#include <utility>
#include <vector>
#include <volley/volley.hpp>

namespace vl = volley;

namespace {

using vertex = std::uint32_t;
using edge = std::uint32_t;
constexpr int unreached = -1;

/// The edges of `v` lead to `targets[offsets[v]]` up to `targets[offsets[v + 1]]`.
struct graph {
  std::vector<edge> offsets{0};
  std::vector<vertex> targets;

  [[nodiscard]] std::size_t vertices() const { return offsets.size() - 1; }
};

/// Each vertex's distance from `source`.
vl::result<std::vector<int>> levels_on_device(const graph& g, vertex source) {
  const vl::vector<edge> offsets(g.offsets);
  const vl::vector<vertex> targets(g.targets);
  vl::vector<int> levels(g.vertices(), unreached);
  vl::vector<vertex> frontier(g.vertices(), vl::uninitialized);
  vl::vector<vertex> next(g.vertices(), vl::uninitialized);
  vl::vector<vertex> next_size(1);
  vl::write(frontier.begin(), source);
  vl::write(levels.begin() + source, 0);

  vl::result<vertex> size = vertex{1};
  for (int depth = 1; size && *size != 0; ++depth) {
    const auto visit = [depth, offset = offsets.view(), target = targets.view(), level = levels.view(),
                        found = next.view(), count = next_size.view()](auto v) {
      vl::for_(offset[v], offset[v + 1], [&](auto e) {
        const auto neighbour = target[e];
        vl::if_(vl::atomic_compare_exchange(level[neighbour], unreached, depth) == unreached,
                [&] { found[vl::atomic_add(count[0], 1)] = neighbour; });
      });
    };
    vl::fill(next_size, 0);
    vl::for_each_n(frontier.begin(), *size, visit);
    size = vl::read(next_size.begin()).get();
    std::swap(frontier, next);
  }
  if (!size) return size.error();
  return vl::to_host(levels).get();
}

std::vector<int> levels_on_host(const graph& g, vertex source) {
  std::vector<int> levels(g.vertices(), unreached);
  levels[source] = 0;
  std::vector<vertex> queue{source};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const vertex v = queue[next];
    for (edge e = g.offsets[v]; e < g.offsets[v + 1]; ++e) {
      if (levels[g.targets[e]] != unreached) continue;
      levels[g.targets[e]] = levels[v] + 1;
      queue.push_back(g.targets[e]);
    }
  }
  return levels;
}

/// Most vertices have up to four edges, and one in a thousand has hundreds.
graph random_graph(vertex vertices) {
  std::mt19937 engine(1);
  std::uniform_int_distribution<vertex> any(0, vertices - 1);
  graph g;
  for (vertex v = 0; v < vertices; ++v) {
    for (vertex left = v % 1000 == 0 ? 500 : any(engine) % 5; left > 0; --left) g.targets.push_back(any(engine));
    g.offsets.push_back(static_cast<edge>(g.targets.size()));
  }
  return g;
}

}  // namespace

int main() {
  const graph g = random_graph(50'000);
  const vl::result<std::vector<int>> levels = levels_on_device(g, 0);
  if (levels != levels_on_host(g, 0)) {
    std::cerr << "breadth_first: " << (levels ? "the host finds other levels" : levels.error().message()) << '\n';
    return 1;
  }
  std::cout << "level\tvertices\n";
  const int deepest = *std::max_element(levels->begin(), levels->end());
  for (int level = 0; level <= deepest; ++level) {
    std::cout << level << '\t' << std::count(levels->begin(), levels->end(), level) << '\n';
  }
}
