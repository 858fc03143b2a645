#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "ir/listing.hpp"
#include "ir/tensor.hpp"

namespace volley::detail {

/// What a job means, traced once: all that its plan may depend on, and all that it reads and writes. Jobs that differ
/// only in their buffers, their positions in those and their constants have equal outlines, and share a plan.
///
/// Each kind of job has a `describe(outline&, const job&)`, which must pass on every member.
class outline {
 public:
  /// `primitive` tells the kinds of job apart. A call that `has_failed` only has outputs to mark, and its functions may
  /// not be fit to trace.
  outline(std::uintptr_t primitive, bool has_failed) : only_writes_(has_failed) { found.key.add(primitive); }

  /// Comes first, in a job that has one size throughout, which must outlive this. Its plan may then serve a whole size
  /// class.
  outline& sized_by(const count& size);

  outline& reads(const sequence& in);
  outline& reads(const std::optional<sequence>& in) { return in ? reads(*in) : number(0); }
  outline& reads(const tensor& in) { return freezes ? reads(in.memory) : shape_of(in).reads(in.spanned()); }
  /// `value` is the type of what the kernels store.
  outline& writes(const sequence& out, const type& value);
  outline& writes(const sequence& out) { return writes(out, out.element()); }
  outline& writes(const std::optional<sequence>& out, const type& value) {
    return out ? writes(*out, value) : number(0);
  }
  outline& writes(const tensor& out) { return freezes ? reads(out.memory) : shape_of(out).writes(out.spanned()); }
  /// A write that may leave any of the elements as they are.
  outline& may_write(const sequence& out);
  outline& updates(const sequence& data) { return reads(data).writes(data); }

  /// May be null.
  outline& value(const term& given);
  outline& size(const count& given);
  outline& function(const unary& traced, const type& argument);
  outline& function(const binary& traced, const type& first, const type& second);
  outline& function(const binary& traced, const type& arguments) { return function(traced, arguments, arguments); }
  outline& number(std::uint64_t given) {
    found.key.add(given);
    return *this;
  }

  /// Makes it a step of a chain: its faults name `call`, and its kernels only run if `guard`, which may be null, holds.
  outline& in_chain(const char* call, term guard);

  /// Replaces a member of the job that is being frozen.
  template <class Member>
  outline& freeze(const Member& member, Member with) {
    const_cast<Member&>(member) = std::move(with);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
    return *this;
  }

  /// What `sized_by` got, or null.
  [[nodiscard]] const count* job_size() const { return size_; }
  /// Whether a count with this known part and no cell stands for that size.
  [[nodiscard]] bool is_job_size(std::uint64_t known) const {
    return size_ != nullptr && size_->known() && size_->low() == known;
  }

  listing found;
  /// Image objects that the plan hands to the driver as they are. They get no stand-ins, and need not be in `found`.
  std::vector<storage_ptr> objects;
  /// Whether one of the ranges lies in host memory.
  bool on_host = false;
  /// If set, `describe` freezes the members of the job instead, which must not be a const object.
  bool freezes = false;
  // What `in_chain` got.
  const char* step = nullptr;
  term proceeds;

 private:
  void add_range(const sequence& elements);
  outline& shape_of(const tensor& layout);

  const count* size_ = nullptr;
  bool only_writes_;
};

/// The largest size of the class that `size` is in. Classes are at most a sixteenth wide, and large sizes, beside whose
/// work planning is nothing, each have their own.
std::size_t class_bound(std::size_t size);

}  // namespace volley::detail
