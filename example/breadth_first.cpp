// Breadth-first search on a graph in CSR form, with one wait for each level. A host loop checks the result.
// The work is split by edge rather than by vertex, so a vertex of high degree holds nothing up.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <random>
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
  vl::vector<edge> edge_ends(g.vertices(), vl::uninitialized);
  vl::vector<vertex> owners(targets.size(), vl::uninitialized);
  vl::vector<vertex> found(targets.size(), vl::uninitialized);

  const auto degree = [offset = offsets.view()](auto v) { return offset[v + 1] - offset[v]; };
  const auto is_new = [level = levels.view()](auto v) { return level[v] == unreached; };
  // The frontier's edges are numbered in a row. An edge's owner is the place of its vertex in the frontier.
  const auto follow = [offset = offsets.view(), target = targets.view(), member = frontier.view(),
                       end = edge_ends.view()](auto numbered) {
    const auto [number, owner] = numbered;
    return target[offset[member[owner] + 1] - (end[owner] - number)];
  };

  auto frontier_end = vl::fill_n(frontier.begin(), 1, source);
  for (int level = 0;; ++level) {
    const auto members = vl::subrange(frontier.begin(), frontier_end);
    vl::fill(vl::views::gather(levels, members), level);
    const auto degrees = vl::views::transform(members, degree);
    const auto scanned = vl::inclusive_scan(degrees, edge_ends);

    // Besides ending the loop, this wait sizes the level's calls for its own edges instead of the whole graph's.
    const vl::result<edge> edges = vl::reduce(degrees).get();
    if (!edges) return edges.error();
    if (*edges == 0) return vl::to_host(levels).get();

    const auto numbers = vl::views::iota(edge{0}, *edges);
    vl::upper_bound(edge_ends.begin(), scanned, numbers, owners);
    const auto found_end = vl::copy_if(vl::views::transform(vl::views::zip(numbers, owners), follow), found, is_new);
    vl::sort(found.begin(), found_end);
    frontier_end = vl::unique_copy(found.begin(), found_end, frontier.begin());
  }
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
