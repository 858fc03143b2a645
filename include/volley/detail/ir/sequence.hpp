#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include <volley/detail/ir/count.hpp>
#include <volley/detail/ir/term.hpp>

// Sequences are the untyped form of every range. A kind of range says how to load and store an element; the
// primitives know nothing else about it.
namespace volley::detail {

class queue_state;
using queue_ptr = std::shared_ptr<queue_state>;

/// How much of a window its user touches.
enum class coverage : std::uint8_t { dense, strided, scattered };

/// The part of a backing that a kernel may touch. Indices count from `offset`.
struct window {
  count offset;
  count size;
  coverage touched = coverage::dense;
  /// Nothing from here on is touched. A pending offset and a pending size would otherwise reach the sum of their
  /// bounds.
  std::size_t fence = unbounded;
};

/// What a range inherits from the containers and futures that it is made of.
struct lineage {
  queue_ptr queue = {};         ///< Of the first container.
  verdict_ptr dependency = {};  ///< Fails if a container could not be made or a bound comes from a failed call.
  bool on_host = false;         ///< Some elements are in host memory.
  bool must_wait = false;       ///< Some of that memory is only valid during the call.
  std::uint32_t layers = 0;     ///< The lazy ranges below it, each as often as it is used.

  lineage& operator+=(const lineage& other);
};

class array_backing;
class listing;
class sequence;
struct cursor;

class backing {
 public:
  backing(const type& element, lineage&& origin) : element_(&element), origin_(std::move(origin)) {}
  backing(const backing&) = delete;
  backing& operator=(const backing&) = delete;
  virtual ~backing() = default;

  [[nodiscard]] const type& element() const { return *element_; }
  [[nodiscard]] const lineage& origin() const { return origin_; }
  [[nodiscard]] virtual count extent() const = 0;
  [[nodiscard]] virtual term load(const window& part, const term& index) const = 0;
  [[nodiscard]] virtual term store(const window& part, const term& index, const term& value) const;
  /// Adds what `load` means to a listing, if it has a shorter way to say that than the term.
  virtual bool list_load(listing& /*to*/, const window& /*part*/) const { return false; }
  /// Of a zip.
  [[nodiscard]] virtual std::span<const sequence> zipped_parts() const;
  /// Null unless its positions are those of an array.
  [[nodiscard]] const array_backing* as_array() const { return array_; }

  [[nodiscard]] bool is_view() const { return is_view_; }

  /// Of an iterator adaptor: the position that each of its own stands for.
  mutable std::unique_ptr<const std::function<cursor(const count&)>> base_at;

 protected:
  bool is_view_ = false;
  const array_backing* array_ = nullptr;

 private:
  const type* element_;
  lineage origin_;
};

/// Elements side by side in device or host memory.
class array_backing final : public backing {
 public:
  array_backing(const type& element, storage_ptr memory, std::size_t size, lineage origin);

  [[nodiscard]] const storage_ptr& memory() const { return memory_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// Within the storage's capacity, so that a vector's iterators stay valid.
  void resize(std::size_t size) { size_ = size; }

  [[nodiscard]] count extent() const override { return size(); }
  [[nodiscard]] term load(const window& part, const term& index) const override;
  [[nodiscard]] term store(const window& part, const term& index, const term& value) const override;
  [[nodiscard]] term pointer(const window& part) const;
  /// The elements that `part` may touch, as `[first, end)`.
  [[nodiscard]] std::pair<std::size_t, std::size_t> reach(const window& part) const;

 private:
  storage_ptr memory_;
  std::atomic<std::size_t> size_;
};

class sequence {
 public:
  sequence() = default;
  explicit sequence(std::shared_ptr<const backing> from) : from_(std::move(from)), part_{0, from_->extent()} {}
  sequence(std::shared_ptr<const backing> from, window part) : from_(std::move(from)), part_(std::move(part)) {}

  [[nodiscard]] const std::shared_ptr<const backing>& from() const { return from_; }
  [[nodiscard]] const window& part() const { return part_; }
  [[nodiscard]] const count& offset() const { return part_.offset; }
  [[nodiscard]] const count& size() const { return part_.size; }
  [[nodiscard]] const type& element() const { return from_->element(); }
  [[nodiscard]] lineage origin() const;
  /// `origin().dependency`.
  [[nodiscard]] verdict_ptr dependency() const { return has_dependency() ? joined_dependency() : nullptr; }
  [[nodiscard]] bool has_dependency() const {
    return from_->origin().dependency || (!offset().is_plain() && offset().dependency()) ||
           (!size().is_plain() && size().dependency());
  }
  /// Null for a lazy range.
  [[nodiscard]] const array_backing* array() const { return from_->as_array(); }

  [[nodiscard]] term load(const term& index) const { return from_->load(part_, index); }
  /// Converts `value` to the element type.
  [[nodiscard]] term store(const term& index, const term& value) const;
  /// As through `within(part)`.
  [[nodiscard]] term load(const window& part, const term& index) const { return from_->load(inner(part), index); }
  [[nodiscard]] term store(const window& part, const term& index, const term& value) const;

  /// The caller guarantees that `part` lies inside.
  [[nodiscard]] sequence within(const window& part) const { return {from_, inner(part)}; }
  [[nodiscard]] sequence slice(const count& first, const count& size) const { return within({first, size}); }
  [[nodiscard]] sequence first(const count& size) const;
  /// All but the first `skipped` elements, or none.
  [[nodiscard]] sequence drop(const count& skipped) const;
  /// The window that `within(part)` has.
  [[nodiscard]] window inner(const window& part) const;
  /// For random access: stores through it clear no failure marks.
  [[nodiscard]] sequence scattered() const { return within({0, size(), coverage::scattered}); }

 private:
  [[nodiscard]] verdict_ptr joined_dependency() const;

  std::shared_ptr<const backing> from_;
  window part_;
};

using loader = std::function<term(const window&, const term& index)>;
using storer = std::function<term(const window&, const term& index, const term& value)>;

/// `size` elements at the start of `memory`, which is null if there are none or the call has failed.
sequence array_over(const type& element, storage_ptr memory, std::size_t size, lineage origin = {});
/// Any lazy range. Either function may be empty.
sequence lazy(const type& element, const count& size, lineage origin, loader load, storer store);
/// `function(i)` at each position `i`.
sequence tabulated(const type& element, const count& size, lineage origin, unary function);
/// An output that runs the statement `consume(i, value)` for each position `i`.
sequence sink(const type& element, const count& size, lineage origin, binary consume);
/// The same elements, to which no store succeeds.
sequence read_only(const sequence& in);
sequence repeated(const term& value, const count& size);
/// `start`, `start + 1`, and so on, in the type of `start`.
sequence counting(const term& start, const count& size);
sequence transformed(const sequence& in, const type& result, unary function);
sequence converted(const sequence& in, const type& to);
/// An output of `element` that stores `function(value)` in `out`.
sequence transforming(const sequence& out, const type& element, unary function);
/// One member of `record` from each part. As long as the shortest.
sequence zipped(const type& record, std::span<const sequence> parts);
/// Two parts as a `pair_type`.
sequence paired(const sequence& first, const sequence& second);
/// Keys beside their values, if they have any, so that one launch moves both and they never part.
sequence records_of(const sequence& keys, const std::optional<sequence>& values);
/// Each element beside whether `test` holds for it, as `select` takes them.
sequence with_flags(const sequence& in, unary test);
sequence reversed(const sequence& in);
/// `in[indices[i]]`, to read or write. An index outside `in` is a fault: nothing is stored, and zero is loaded.
sequence gathered(const sequence& in, const sequence& indices);
/// Every `step`th element, from the first on.
sequence strided(const sequence& in, std::size_t step);
/// An output with no end, of `ignored_type`.
sequence discarding();

/// What the user's OpenCL C sees of a captured view.
term pointer_to(const sequence& elements, bool is_writable);

/// The first elements, of which no part will reach beyond the bound of their end.
sequence fenced(const sequence& elements, const count& size);
/// The elements of `from` in `[first, last)`, or a failed range whose message starts with `subject`.
sequence between(const char* subject, const std::shared_ptr<const backing>& from, const count& first,
                 const count& last);
/// Whether two backings are known to be different containers.
bool are_distinct(const backing& left, const backing& right);
/// The failed range between positions in two such.
sequence mismatched(const char* subject, const backing& first, const backing& last);

/// Host memory that is only valid during the call. `size` may be `unbounded`.
sequence host_sequence(const type& element, const void* data, std::size_t size);
/// Host memory that outlives the work.
sequence borrowed_sequence(const type& element, const void* data, std::size_t size);
/// An empty range whose users fail with `failure`.
sequence failed_sequence(const type& element, error failure);

}  // namespace volley::detail
