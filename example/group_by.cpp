// In one chain, with one wait, and checked by a host loop:
//   SELECT SUM(cents * quantity) AS revenue, customer FROM sales WHERE NOT refunded
//   GROUP BY customer ORDER BY revenue DESC, customer DESC LIMIT 10
#include <algorithm>
#include <boost/describe/class.hpp>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iostream>
#include <map>
#include <random>
#include <tuple>
#include <vector>
#include <volley/volley.hpp>

namespace vl = volley;
using vl::_1;

struct sale {
  std::uint32_t customer;
  std::uint32_t cents;
  std::uint16_t quantity;
  bool refunded;
};
BOOST_DESCRIBE_STRUCT(sale, (), (customer, cents, quantity, refunded))

namespace {

constexpr std::size_t limit = 10;
/// Revenue and customer.
using row = std::tuple<std::uint64_t, std::uint32_t>;

vl::future<std::vector<row>> best_on_device(const vl::vector<sale>& sales) {
  vl::vector<std::uint32_t> customers(sales.size(), vl::uninitialized);
  vl::vector<std::uint64_t> amounts(sales.size(), vl::uninitialized);
  const auto columns = [](auto s) {
    return vl::make<row>(vl::cast<std::uint64_t>(s[&sale::cents]) * s[&sale::quantity], s[&sale::customer]);
  };
  const auto table = vl::views::zip(amounts, customers);
  const auto kept = vl::distance(table.begin(), vl::transform_if(sales, table, columns, !_1[&sale::refunded]));
  const auto customers_end = customers.begin() + kept;
  vl::sort_by_key(customers.begin(), customers_end, amounts);

  vl::vector<std::uint32_t> groups(sales.size(), vl::uninitialized);
  vl::vector<std::uint64_t> revenues(sales.size(), vl::uninitialized);
  const auto ends = vl::reduce_by_key(customers.begin(), customers_end, amounts, groups, revenues);

  // A zip is as long as its shortest range, which here has a pending end.
  vl::vector<row> best(limit, vl::uninitialized);
  const auto best_end =
      vl::top_k(vl::views::zip(revenues, vl::subrange(groups.begin(), vl::get<0>(ends))), best, limit);
  return vl::to_host(best.begin(), best_end);
}

std::vector<row> best_on_host(const std::vector<sale>& sales) {
  std::map<std::uint32_t, std::uint64_t> revenues;
  for (const sale& s : sales) {
    if (!s.refunded) revenues[s.customer] += std::uint64_t{s.cents} * s.quantity;
  }
  std::vector<row> rows;
  rows.reserve(revenues.size());
  for (const auto& [customer, revenue] : revenues) rows.emplace_back(revenue, customer);
  std::sort(rows.begin(), rows.end(), std::greater<>{});
  rows.resize(std::min(rows.size(), limit));
  return rows;
}

std::vector<sale> random_sales(std::size_t size) {
  std::mt19937 engine(1);
  const auto below = [&](std::uint32_t bound) { return static_cast<std::uint32_t>(engine() % bound); };
  std::vector<sale> sales(size);
  for (sale& s : sales) s = {below(5'000), below(100'000), static_cast<std::uint16_t>(1 + below(9)), below(20) == 0};
  return sales;
}

}  // namespace

int main() {
  const std::vector<sale> sales = random_sales(200'000);
  const vl::result<std::vector<row>> best = best_on_device(vl::vector<sale>(vl::borrow(sales))).get();
  if (best != best_on_host(sales)) {
    vl::default_queue().finish();  // After a refusal, the upload may still have `sales`.
    std::cerr << "group_by: " << (best ? "the host finds other rows" : best.error().message()) << '\n';
    return 1;
  }
  std::cout << "revenue\tcustomer\n";
  for (const auto& [revenue, customer] : *best) std::cout << revenue << '\t' << customer << '\n';
}
