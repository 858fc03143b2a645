// Queries shaped like TPC-H's 1, 3 and 6. None of them waits.
#pragma once

#include <boost/describe/class.hpp>
#include <volley/volley.hpp>

#include <functional>
#include <tuple>
#include <vector>

#include "tables.hpp"

namespace queries {

namespace vl = volley;
using vl::_1;
using vl::views::filter, vl::views::transform, vl::views::zip;

struct summary {
  double quantity, price, discounted, charged, discount, lines;
};
BOOST_DESCRIBE_STRUCT(summary, (), (quantity, price, discounted, charged, discount, lines))

/// Query 1: sums for each return flag and status.
inline vl::future<std::vector<summary>> pricing_summary(const tables<vl::vector>& t) {
  const auto lines = zip(t.shipped, zip(t.return_flag, t.status), zip(t.quantity, t.price, t.discount, t.tax)) |
                     filter(vl::get<0>(_1) <= last_day_of_summary);
  const auto group = [](auto /*shipped*/, auto kind, auto /*amounts*/) {
    return 2 * vl::get<0>(kind) + vl::get<1>(kind);
  };
  const auto terms = [](auto /*shipped*/, auto /*kind*/, auto amounts) {
    const auto& [quantity, price, discount, tax] = amounts;
    const auto discounted = price * (1.0 - discount);
    return vl::make<summary>(quantity, price, discounted, discounted * (1.0 + tax), discount, 1.0);
  };
  const auto add = [](auto left, auto right) {
    const auto sum = [&](double summary::* member) { return left[member] + right[member]; };
    return vl::make<summary>(sum(&summary::quantity), sum(&summary::price), sum(&summary::discounted),
                             sum(&summary::charged), sum(&summary::discount), sum(&summary::lines));
  };
  vl::vector<summary> sums(6);
  vl::reduce_by_index(lines | transform(terms), lines | transform(group), sums, add);
  return vl::to_host(sums);
}

/// Revenue and key.
using order = std::tuple<double, key>;

/// Query 3: of one segment's orders before a day, those with the most revenue that was shipped after it.
inline vl::future<std::vector<order>> shipping_priority(const tables<vl::vector>& t) {
  const auto room_for = [](const auto& column) { return vl::vector<key>(column.size(), vl::uninitialized); };
  auto buyers = room_for(t.customer_key);
  const auto buyers_end = vl::transform_if(zip(t.customer_key, t.customer_segment), buyers, vl::get<0>(_1),
                                           vl::get<1>(_1) == wanted_segment);

  auto early_keys = room_for(t.order_key);
  auto early_customers = room_for(t.order_key);
  const auto early = zip(early_keys, early_customers);
  const auto early_end = vl::transform_if(zip(zip(t.order_key, t.order_customer), t.order_date), early, vl::get<0>(_1),
                                          vl::get<1>(_1) < cut_off_day);
  const auto customers_end = early_customers.begin() + vl::distance(early.begin(), early_end);
  auto rows = room_for(t.order_key);
  const auto bought = vl::join(buyers.begin(), buyers_end, early_customers.begin(), customers_end, vl::discard, rows);
  const auto keys = vl::subrange(rows.begin(), vl::get<1>(bought)) |
                    transform([key = early_keys.view()](auto row) { return key[row]; });

  auto orders = room_for(t.line_order);
  auto lines = room_for(t.line_order);
  const auto joined = vl::join(keys, t.line_order, orders, lines);
  const auto late =
      zip(vl::subrange(orders.begin(), vl::get<0>(joined)), lines) |
      filter([shipped = t.shipped.view()](auto /*order*/, auto line) { return shipped[line] > cut_off_day; });
  const auto revenue = [price = t.price.view(), discount = t.discount.view()](auto /*order*/, auto line) {
    return price[line] * (1.0 - discount[line]);
  };
  vl::vector<double> room(t.order_key.size(), vl::uninitialized);
  const auto revenues = vl::subrange(room.begin(), vl::fill_n(room.begin(), vl::distance(keys), 0.0));
  vl::reduce_by_index(late | transform(revenue), late | transform(vl::get<0>(_1)), revenues);

  vl::vector<order> best(best_orders, vl::uninitialized);
  const auto best_end = vl::top_k(zip(revenues, keys), best, best_orders);
  return vl::to_host(vl::subrange(best.begin(), best_end) | filter(vl::get<0>(_1) > 0.0));
}

/// Query 6: what one year's middling discounts on small quantities cost.
inline vl::future<double> forecast(const tables<vl::vector>& t) {
  const auto given_away = [](auto shipped, auto quantity, auto price, auto discount) {
    const auto counts = (shipped >= start_of_1994) & (shipped < start_of_1994 + 365) & (discount >= 0.05) &
                        (discount <= 0.07) & (quantity < 24.0);
    return vl::if_else(counts, price * discount, 0.0);
  };
  return vl::transform_reduce(zip(t.shipped, t.quantity, t.price, t.discount), 0.0, std::plus<>{}, given_away);
}

}  // namespace queries
