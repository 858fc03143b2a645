// Runs three queries on generated tables, checks them against host loops, and prints their times and results.
// Usage: queries [LINES [FOLDER]]    LINES defaults to 300,000. FOLDER gets each column as a file of raw numbers.
#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <string>

#include "on_device.hpp"

namespace queries {
namespace {

/// A result, row by row.
using numbers = std::vector<double>;

numbers numbers_in(double only) { return {only}; }

numbers numbers_in(const std::vector<summary>& rows) {
  numbers all;
  for (const summary& s : rows)
    all.insert(all.end(), {s.quantity, s.price, s.discounted, s.charged, s.discount, s.lines});
  return all;
}

numbers numbers_in(const std::vector<order>& rows) {
  numbers all;
  for (const auto& [revenue, number] : rows) all.insert(all.end(), {revenue, static_cast<double>(number)});
  return all;
}

numbers pricing_summary_on_host(const tables<std::vector>& t) {
  std::vector<summary> sums(6);
  for (std::size_t i = 0; i < t.shipped.size(); ++i) {
    if (t.shipped[i] > last_day_of_summary) continue;
    summary& s = sums[2U * t.return_flag[i] + t.status[i]];
    const double discounted = t.price[i] * (1 - t.discount[i]);
    s = {s.quantity + t.quantity[i], s.price + t.price[i],
         s.discounted + discounted,  s.charged + discounted * (1 + t.tax[i]),
         s.discount + t.discount[i], s.lines + 1};
  }
  return numbers_in(sums);
}

numbers shipping_priority_on_host(const tables<std::vector>& t) {
  std::map<key, double> revenues;
  for (std::size_t i = 0, row = 0; i < t.shipped.size(); ++i) {
    while (t.order_key[row] != t.line_order[i]) ++row;
    if (t.order_date[row] < cut_off_day && t.shipped[i] > cut_off_day &&
        t.customer_segment[t.order_customer[row] - 1] == wanted_segment)
      revenues[t.line_order[i]] += t.price[i] * (1 - t.discount[i]);
  }
  std::vector<order> rows;
  rows.reserve(revenues.size());
  for (const auto& [number, revenue] : revenues) rows.emplace_back(revenue, number);
  std::ranges::sort(rows, std::greater<>{});
  rows.resize(std::min(rows.size(), best_orders));
  return numbers_in(rows);
}

numbers forecast_on_host(const tables<std::vector>& t) {
  double sum = 0;
  for (std::size_t i = 0; i < t.shipped.size(); ++i) {
    const bool is_in_year = t.shipped[i] >= start_of_1994 && t.shipped[i] < start_of_1994 + 365;
    if (is_in_year && t.discount[i] >= 0.05 && t.discount[i] <= 0.07 && t.quantity[i] < 24)
      sum += t.price[i] * t.discount[i];
  }
  return {sum};
}

/// Prints the median time of five runs after a first, and the result. Gives whether every run's was right.
bool run(int number, const auto& query, const tables<vl::vector>& data, const numbers& expected) {
  const auto is_close = [](double found, double wanted) { return std::abs(found - wanted) <= 1e-9 * std::abs(wanted); };
  numbers times;
  numbers found;
  while (times.size() < 6) {
    const auto began = std::chrono::steady_clock::now();
    const auto answer = query(data).get();
    times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count());
    if (answer) found = numbers_in(*answer);
    if (!answer || !std::ranges::equal(found, expected, is_close)) {
      std::cerr << "queries: query " << number << ": "
                << (answer ? "the host finds another result" : answer.error().message()) << '\n';
      return false;
    }
  }
  std::sort(times.begin() + 1, times.end());
  std::cout << "query " << number << ", " << std::setprecision(3) << times[3] << " ms:" << std::setprecision(12);
  for (const double each : found) std::cout << ' ' << each;
  std::cout << '\n';
  return true;
}

bool save(const tables<std::vector>& data, const std::filesystem::path& folder) {
  bool is_saved = true;
  const auto write = [&](const char* name, const auto& column) {
    std::ofstream file(folder / name, std::ios::binary);
    file.write(reinterpret_cast<const char*>(column.data()),
               static_cast<std::streamsize>(column.size() * sizeof column[0]));
    is_saved = file.flush() && is_saved;
  };
  for_each_column(write, data);
  if (!is_saved) std::cerr << "queries: cannot write the columns to " << folder << '\n';
  return is_saved;
}

}  // namespace
}  // namespace queries

int main(int argc, char** argv) {
  using namespace queries;
  const std::string given = argc > 1 ? argv[1] : "300000";
  std::size_t lines = 0;
  const char* const end = given.data() + given.size();
  if (argc > 3 || std::from_chars(given.data(), end, lines).ptr != end || lines == 0 || lines > std::size_t{1} << 28U) {
    std::cerr << "usage: queries [LINES [FOLDER]], with LINES from 1 to 2^28\n";
    return 2;
  }
  const tables<std::vector> host = generate(lines);
  if (argc > 2 && !save(host, argv[2])) return 1;
  tables<vl::vector> device;
  for_each_column([](const char*, auto& to, const auto& from) { to.assign(from.begin(), from.end()); }, device, host);
  std::cout << lines << " lines on " << vl::default_queue().device().name() << '\n';
  const bool are_right = run(1, pricing_summary, device, pricing_summary_on_host(host)) &&
                         run(3, shipping_priority, device, shipping_priority_on_host(host)) &&
                         run(6, forecast, device, forecast_on_host(host));
  return are_right && std::cout.flush() ? 0 : 1;
}
