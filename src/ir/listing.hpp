#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <memory>
#include <span>

#include "ir/access.hpp"
#include "ir/node.hpp"
#include "ir/structure.hpp"

namespace volley::detail {

/// What one walk over some terms finds. It parts their structure from their leaves, and keeps the terms alive.
class listing {
 public:
  /// Walks a term as part of the current port. A parameter must be added before the terms that use it.
  void add(term root);
  /// Walks what loads or stores one element, as a port of its own.
  void add_loads(const sequence& in);
  void add_stores(const sequence& out, const type& value);
  /// The short form of an array's load or store at an offset that is known. It has an access, but no leaf.
  void add_array(const array_backing& array, const window& part, bool writes);
  void end_port() { ++port_; }

  /// The leaves that are kernel arguments, in order.
  [[nodiscard]] std::span<const node* const> leaves() const { return {leaves_.data(), leaves_.size()}; }
  [[nodiscard]] std::span<const access> accesses() const { return {accesses_.data(), accesses_.size()}; }
  [[nodiscard]] std::span<access> accesses() { return {accesses_.data(), accesses_.size()}; }

  /// Whether some work-item may read what another writes.
  [[nodiscard]] bool has_hazard(bool in_place_allowed) const;

  structure key;
  verdict_ptr dependency;
  /// What its functions declare, for each work-item.
  std::size_t variable_bytes = 0;
  bool reports_faults = false;
  bool has_user_source = false;
  /// Whether something is assigned to a member or a lane in place.
  bool assigns_parts = false;

 private:
  void visit(const node& at, bool assigned = false);
  void visit_call(const node& call);
  bool repeats(const node& at);
  void note_access(const node& pointer, bool writes, const node* element);
  const term& position();

  boost::container::small_vector<term, 12> roots_;
  boost::container::small_vector<const node*, 12> leaves_;
  boost::container::small_vector<access, 6> accesses_;
  term position_;
  std::uint32_t port_ = 0;
  bool in_effect_ = false;

  /// Nodes that may be met again, and their places in the key. Most graphs have so few that a search beats a hash
  /// table.
  using shared_node = std::pair<const node*, std::size_t>;
  boost::container::small_vector<shared_node, 32> first_shared_;
  std::unique_ptr<boost::unordered_flat_map<const node*, std::size_t>> later_shared_;
};

}  // namespace volley::detail
