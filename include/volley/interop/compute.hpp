#pragma once

// Boost.Compute's vectors, buffer iterators and queues as arguments of every algorithm, with no copy.

#include <cstddef>
#include <utility>

#include <volley/core/opencl.hpp>
// After Volley's choice of the OpenCL version, unless the program has made its own.
#include <boost/compute/command_queue.hpp>
#include <boost/compute/iterator/buffer_iterator.hpp>
#include <boost/compute/system.hpp>
#include <volley/volley.hpp>

#include <volley/detail/core/foreign.hpp>

namespace volley {

namespace detail {

template <>
struct queue_traits<boost::compute::command_queue> {
  static queue_ptr open(const boost::compute::command_queue& queue) { return foreign_queue(queue.get()); }
};

template <element T>
struct position_traits<boost::compute::buffer_iterator<T>> {
  using element = T;

  static position<boost::compute::buffer_iterator<T>> open(const boost::compute::buffer_iterator<T>& at) {
    return {{foreign_sequence(type_of<T>(), at.get_buffer().get()).from(), at.get_index()}, {at.get_buffer(), 0}};
  }

  /// The one that Boost.Compute's own algorithms take when they are given none.
  static queue_ptr usual_queue() { return foreign_queue(boost::compute::system::default_queue().get()); }
};

}  // namespace detail

/// The same OpenCL queue, for Boost.Compute's algorithms. Null if the queue could not be made.
inline boost::compute::command_queue to_compute(const command_queue& queue) {
  return boost::compute::command_queue(queue.native());
}

/// The vector's first and last as Boost.Compute's iterators. They own nothing: the vector must keep its storage until
/// the work that uses them has ended.
template <element T>
std::pair<boost::compute::buffer_iterator<T>, boost::compute::buffer_iterator<T>> to_compute(vector<T>& elements) {
  const boost::compute::buffer storage(elements.native());
  return {{storage, 0}, {storage, elements.size()}};
}

}  // namespace volley
