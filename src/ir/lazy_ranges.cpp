// The sequences that compute their elements, or reach them through other sequences.
#include <algorithm>
#include <array>
#include <volley/range/iterator.hpp>

#include "ir/access.hpp"
#include "ir/indices.hpp"
#include "ir/listing.hpp"
#include "runtime/verdict.hpp"

namespace volley::detail {

namespace {

/// Loading and destroying a lazy range both recurse through all that it is made of.
constexpr std::uint32_t most_layers = 1000;

lineage&& one_layer_more(lineage&& origin) {
  ++origin.layers;
  return std::move(origin);
}

sequence within_most_layers(std::shared_ptr<const backing>&& made) {
  if (made->origin().layers <= most_layers) return sequence(std::move(made));
  const verdict_ptr refusal = failed_verdict(
      {errc::invalid_argument, "a lazy range is made of more than " + std::to_string(most_layers) + " others"});
  return sequence(std::make_shared<array_backing>(
      made->element(), nullptr, 0, lineage{made->origin().queue, both(made->origin().dependency, refusal)}));
}

class lazy_backing final : public backing {
 public:
  lazy_backing(const type& element, count size, lineage origin, loader load, storer store)
      : backing(element, one_layer_more(std::move(origin))),
        size_(std::move(size)),
        load_(std::move(load)),
        store_(std::move(store)) {}

  [[nodiscard]] count extent() const override { return size_; }

  [[nodiscard]] term load(const window& part, const term& index) const override {
    return load_ ? convert(element(), load_(part, index))
                 : failed_term(element(), error(errc::invalid_argument, "a range that can only be written is read"));
  }

  [[nodiscard]] term store(const window& part, const term& index, const term& value) const override {
    return store_ ? store_(part, index, value) : backing::store(part, index, value);
  }

 private:
  count size_;
  loader load_;
  storer store_;
};

/// The commonest lazy range, in one allocation.
class transformed_backing final : public backing {
 public:
  transformed_backing(const sequence& in, const type& result, unary&& function)
      : backing(result, one_layer_more(in.origin())), in_(in), function_(std::move(function)) {}

  [[nodiscard]] count extent() const override { return in_.size(); }

  [[nodiscard]] term load(const window& part, const term& index) const override {
    return convert(element(), function_(in_.load(part, index)));
  }
  bool list_load(listing& to, const window& part) const override {
    if (in_.array() == nullptr || !in_.offset().known() || !part.offset.known()) return false;
    const term argument = parameter(in_.element());
    to.add(function_(argument));
    to.key.add(element().number);
    // What the function ignores is not loaded.
    if (argument->users > 1) to.add_array(*in_.array(), in_.inner(part), false);
    return true;
  }

 private:
  sequence in_;
  unary function_;
};

class zip_backing final : public backing {
 public:
  zip_backing(const type& record, std::span<const sequence> parts, count size, lineage origin)
      : backing(record, one_layer_more(std::move(origin))),
        parts_(parts.begin(), parts.end()),
        size_(std::move(size)) {}

  [[nodiscard]] count extent() const override { return size_; }
  [[nodiscard]] std::span<const sequence> zipped_parts() const override { return parts_; }

  [[nodiscard]] term load(const window& part, const term& index) const override {
    boost::container::small_vector<term, 4> members;
    for (const sequence& each : parts_) members.push_back(each.load(part, index));
    return compose(element(), {members.data(), members.size()});
  }

  [[nodiscard]] term store(const window& part, const term& index, const term& value) const override {
    // All of the value is read before any of it is written.
    term statement = value;
    for (std::size_t which = 0; which < parts_.size(); ++which)
      statement = sequenced(statement, parts_[which].store(part, index, member(value, which)));
    return statement;
  }

 private:
  std::vector<sequence> parts_;
  count size_;
};

term position_in(const window& part, const term& index) { return index_plus(part.offset.as_term(), index); }

/// `inside(position)` if `index` lies in `elements`, else a fault and `outside`. A negative index converts to a huge
/// one.
term at_checked(const sequence& elements, const term& index, const unary& inside, const term& outside) {
  const term position = convert(index_type(), index);
  const term size = elements.size().as_term();
  return choose(ordered(position, size), inside(position),
                sequenced(report_fault(fault::index_out_of_range, {position, size}), outside));
}

sequence refused(const sequence& in, const char* reason) {
  return in.first(count(0).depending_on(failed_verdict({errc::invalid_argument, reason})));
}

}  // namespace

sequence lazy(const type& element, const count& size, lineage origin, loader load, storer store) {
  return within_most_layers(
      make_recycled<lazy_backing>(element, size, std::move(origin), std::move(load), std::move(store)));
}

sequence tabulated(const type& element, const count& size, lineage origin, unary function) {
  auto load = [function = std::move(function)](const window& part, const term& index) {
    return function(position_in(part, index));
  };
  return lazy(element, size, std::move(origin), std::move(load), nullptr);
}

sequence sink(const type& element, const count& size, lineage origin, binary consume) {
  auto store = [consume = std::move(consume)](const window& part, const term& index, const term& value) {
    return consume(position_in(part, index), value);
  };
  return lazy(element, size, std::move(origin), nullptr, std::move(store));
}

sequence read_only(const sequence& in) {
  const auto load = [in](const window& part, const term& index) { return in.load(part, index); };
  return lazy(in.element(), in.size(), in.origin(), load, nullptr);
}

sequence repeated(const term& value, const count& size) {
  return lazy(
      type_of(value), size, {.dependency = value->dependency}, [value](const window&, const term&) { return value; },
      nullptr);
}

sequence counting(const term& start, const count& size) {
  // Integers count in unsigned arithmetic, which may wrap.
  const type& sum = start->of->holds_floats() || !start->of->is_scalar() ? sum_type(*start->of) : index_type();
  return tabulated(*start->of, size, {.dependency = start->dependency}, [start, &sum](const term& index) {
    return operate(sum, "+", convert(sum, start), convert(sum, index));
  });
}

[[gnu::flatten]] sequence transformed(const sequence& in, const type& result, unary function) {
  return within_most_layers(make_recycled<transformed_backing>(in, result, std::move(function)));
}

sequence converted(const sequence& in, const type& to) {
  return &in.element() == &to ? in : transformed(in, to, [](const term& value) { return value; });
}

sequence transforming(const sequence& out, const type& element, unary function) {
  auto store = [out, function = std::move(function)](const window& part, const term& index, const term& value) {
    return out.store(part, index, function(value));
  };
  return lazy(element, out.size(), out.origin(), nullptr, std::move(store));
}

sequence zipped(const type& record, std::span<const sequence> parts) {
  count size = parts.front().size();
  lineage origin;
  for (const sequence& part : parts) {
    // Equal sizes are the rule, and need no minimum.
    if (!part.size().same_as(size)) size = smaller(size, part.size());
    origin += part.origin();
  }
  return within_most_layers(std::make_shared<zip_backing>(record, parts, std::move(size), std::move(origin)));
}

sequence paired(const sequence& first, const sequence& second) {
  return zipped(pair_type(first.element(), second.element()), std::array{first, second});
}

sequence records_of(const sequence& keys, const std::optional<sequence>& values) {
  return values ? paired(keys, *values) : keys;
}

sequence with_flags(const sequence& in, unary test) {
  return transformed(in, pair_type(in.element(), bool_type()), [test = std::move(test)](const term& value) {
    return pair_of(value, convert(bool_type(), test(value)));
  });
}

sequence reversed(const sequence& in) {
  const auto mirror = [in](const window& part) {
    return in.within({in.size() - (part.offset + part.size), part.size, part.touched});
  };
  const auto flip = [](const window& part, const term& index) {
    return index_minus(index_before(part.size.as_term()), index);
  };
  return lazy(
      in.element(), in.size(), in.origin(),
      [=](const window& part, const term& index) { return mirror(part).load(flip(part, index)); },
      [=](const window& part, const term& index, const term& value) {
        return mirror(part).store(flip(part, index), value);
      });
}

sequence gathered(const sequence& in, const sequence& indices) {
  if (!indices.element().is_integer()) return refused(in, "the indices are not integers");
  lineage origin = in.origin();
  origin += indices.origin();
  const sequence all = in.scattered();
  auto load = [all, indices](const window& part, const term& index) {
    const auto inside = [&](const term& position) { return all.load(position); };
    return at_checked(all, indices.load(part, index), inside, zero_of(all.element()));
  };
  auto store = [all, indices](const window& part, const term& index, const term& value) {
    if (all.array() != nullptr && indices.array() != nullptr && overlaps(indices.within(part), all))
      return failed_term(void_type(), error(errc::invalid_argument, "the output overlaps its indices"));
    const auto inside = [&](const term& position) { return all.store(position, value); };
    return at_checked(all, indices.load(part, index), inside, nothing());
  };
  return lazy(in.element(), indices.size(), std::move(origin), std::move(load), std::move(store));
}

sequence strided(const sequence& in, std::size_t step) {
  if (step == 0) return refused(in, "stride: the step must be at least 1");
  step = std::min(step, in.size().high());  // Gives the same elements, and keeps the sums below from overflowing.
  if (step <= 1) return in;
  const auto spanned = [in, step](const window& part) {
    return in.within({part.offset * step, part.size * step - (step - 1), std::max(part.touched, coverage::strided)});
  };
  const auto scaled = [step](const term& index) { return operate(index_type(), "*", index, index_setting(step)); };
  const bool is_endless = in.size().low() >= endless;
  return lazy(
      in.element(), is_endless ? count(unbounded) : (in.size() + (step - 1)) / step, in.origin(),
      [=](const window& part, const term& index) { return spanned(part).load(scaled(index)); },
      [=](const window& part, const term& index, const term& value) {
        return spanned(part).store(scaled(index), value);
      });
}

sequence discarding() {
  // The value is still computed, since that may find a fault.
  return lazy(ignored_type(), unbounded, {}, nullptr,
              [](const window&, const term&, const term& value) { return sequenced(value, nothing()); });
}

sequence with_base(sequence adaptor, std::function<cursor(const count&)> base_at) {
  // An adaptor that changes nothing may be the very range that it adapts.
  if (adaptor.from().use_count() > 1 || !adaptor.offset().same_as(0)) {
    adaptor = lazy(
        adaptor.element(), adaptor.size(), adaptor.origin(),
        [adaptor](const window& part, const term& index) { return adaptor.load(part, index); },
        [adaptor](const window& part, const term& index, const term& value) {
          return adaptor.store(part, index, value);
        });
  }
  adaptor.from()->base_at = std::make_unique<const std::function<cursor(const count&)>>(std::move(base_at));
  return adaptor;
}

cursor base_of(const cursor& at) { return at.from && at.from->base_at ? (*at.from->base_at)(at.index) : cursor(); }

}  // namespace volley::detail
