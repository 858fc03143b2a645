// Columns like those of TPC-H's tables, on the host or on a device. Dates are days from 1992 on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

namespace queries {

using key = std::uint32_t;
using day = std::int32_t;

template <template <class...> class Column>
struct tables {
  Column<key> customer_key;
  Column<std::uint8_t> customer_segment;

  Column<key> order_key, order_customer;
  Column<day> order_date;

  Column<key> line_order;
  Column<double> quantity, price, discount, tax;
  Column<day> shipped;
  Column<std::uint8_t> return_flag, status;  ///< Below 3 and below 2.
};

/// Calls `visit(name, column...)` with the same column of each of `all`.
void for_each_column(const auto& visit, auto&... all) {
  visit("customer.key", all.customer_key...);
  visit("customer.segment", all.customer_segment...);
  visit("orders.key", all.order_key...);
  visit("orders.customer", all.order_customer...);
  visit("orders.date", all.order_date...);
  visit("lineitem.orderkey", all.line_order...);
  visit("lineitem.quantity", all.quantity...);
  visit("lineitem.price", all.price...);
  visit("lineitem.discount", all.discount...);
  visit("lineitem.tax", all.tax...);
  visit("lineitem.shipped", all.shipped...);
  visit("lineitem.flag", all.return_flag...);
  visit("lineitem.status", all.status...);
}

/// As in TPC-H, the orders' keys have gaps, an order's one to seven lines lie together, and customers are at random.
inline tables<std::vector> generate(std::size_t lines) {
  std::minstd_rand engine(1);
  const auto below = [&](std::size_t bound) { return static_cast<key>(engine() % bound); };
  tables<std::vector> made;
  for (key customer = 1; customer <= lines / 40 + 1; ++customer) {
    made.customer_key.push_back(customer);
    made.customer_segment.push_back(static_cast<std::uint8_t>(below(5)));
  }
  for (key order = 0; made.line_order.size() < lines; ++order) {
    made.order_key.push_back(order / 8 * 32 + order % 8 + 1);
    made.order_customer.push_back(1 + below(made.customer_key.size()));
    made.order_date.push_back(static_cast<day>(below(2406)));
    for (key left = 1 + below(7); left > 0 && made.line_order.size() < lines; --left) {
      made.line_order.push_back(made.order_key.back());
      made.quantity.push_back(1 + below(50));
      made.price.push_back(made.quantity.back() * (90'000 + below(120'000)) / 100);
      made.discount.push_back(below(11) / 100.0);
      made.tax.push_back(below(9) / 100.0);
      made.shipped.push_back(made.order_date.back() + 1 + static_cast<day>(below(121)));
      made.return_flag.push_back(static_cast<std::uint8_t>(below(3)));
      made.status.push_back(static_cast<std::uint8_t>(below(2)));
    }
  }
  return made;
}

/// What the queries ask for.
inline constexpr day last_day_of_summary = 2436;
inline constexpr day cut_off_day = 1169;
inline constexpr std::uint8_t wanted_segment = 1;
inline constexpr day start_of_1994 = 731;
inline constexpr std::size_t best_orders = 10;

}  // namespace queries
