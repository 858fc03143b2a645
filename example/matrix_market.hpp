#pragma once

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <cmath>
#include <istream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "sparse_matrix.hpp"

/// Reads a square matrix from a Matrix Market file: coordinate or array, real or integer, general or symmetric.
class matrix_market {
 public:
  explicit matrix_market(std::istream& in) : in_(&in) {}

  /// Throws `std::runtime_error` with the line at fault.
  sparse_matrix read() {
    read_banner();
    const std::vector<std::string> sizes = next_fields(is_dense_ ? 2 : 3, "the sizes");
    rows_ = whole_number(sizes[0], 1, most_entries);
    if (whole_number(sizes[1], 1, most_entries) != rows_) fail("the matrix is not square");
    const long listed = !is_dense_      ? whole_number(sizes[2], 0, most_entries)
                        : is_symmetric_ ? rows_ * (rows_ + 1) / 2
                                        : rows_ * rows_;
    if (listed > most_entries) fail("the matrix has more than 2^30 entries");
    if (listed < rows_) fail("there are fewer entries than rows, so the matrix is not positive definite");
    is_dense_ ? read_columns() : read_entries(listed);
    if (next_line()) fail("there are more entries than the " + std::to_string(listed) + " that the sizes announce");
    return in_rows();
  }

 private:
  static constexpr long most_entries = (1L << 30) - 1;

  [[noreturn]] void fail(const std::string& why) const {
    throw std::runtime_error("line " + std::to_string(line_number_) + ": " + why);
  }

  /// The fields of the next line that is neither blank nor a comment.
  bool next_line() {
    for (std::string line; std::getline(*in_, line);) {
      const bool is_banner = ++line_number_ == 1;
      if (is_banner && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
      if (!is_banner) line.erase(std::min(line.find('%'), line.size()));
      boost::trim(line);
      boost::split(fields_, line, boost::is_space(), boost::token_compress_on);
      if (!line.empty()) return true;
    }
    return false;
  }

  const std::vector<std::string>& next_fields(std::size_t wanted, const std::string& what) {
    if (!next_line()) fail("the file ends before " + what);
    if (fields_.size() != wanted) fail("expected " + std::to_string(wanted) + " numbers for " + what);
    return fields_;
  }

  void read_banner() {
    if (!next_line() || fields_.size() != 5 || !boost::iends_with(fields_[0], "%MatrixMarket")) {
      line_number_ = 1;
      if (fields_.size() > 5) fail("the banner has more than five words: do the lines end in a lone carriage return?");
      fail("expected `%%MatrixMarket matrix coordinate real general` or the like, in a plain text file");
    }
    const auto is = [&](std::size_t field, const char* word) { return boost::iequals(fields_[field], word); };
    is_dense_ = is(2, "array");
    is_symmetric_ = is(4, "symmetric");
    if (!is(1, "matrix") || !(is_dense_ || is(2, "coordinate"))) fail("expected `matrix coordinate` or `matrix array`");
    if (!is(3, "real") && !is(3, "double") && !is(3, "integer"))
      fail("the values are " + fields_[3] + ", not real or integer");
    if (!is_symmetric_ && !is(4, "general")) fail("the matrix is " + fields_[4] + ", not general or symmetric");
  }

  [[nodiscard]] long whole_number(const std::string& text, long least, long most) const {
    long number = 0;
    if (!boost::conversion::try_lexical_convert(text, number) || number < least || number > most)
      fail("`" + text + "` is not a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    return number;
  }

  void add(long row, long column, const std::string& text) {
    double value = 0;
    // Fortran writes 1.0D+00.
    if (!boost::conversion::try_lexical_convert(boost::ireplace_all_copy(text, "d", "e"), value) ||
        !std::isfinite(value))
      fail("`" + text + "` is not a finite number");
    entries_.emplace_back(row, column, value);
    if (is_symmetric_ && row != column) entries_.emplace_back(column, row, value);
  }

  void read_entries(long listed) {
    long side = 0;
    for (long done = 0; done < listed; ++done) {
      const std::vector<std::string>& entry = next_fields(3, "entry " + std::to_string(done + 1));
      const long row = whole_number(entry[0], 1, rows_);
      const long column = whole_number(entry[1], 1, rows_);
      if (is_symmetric_ && side * (row - column) < 0)
        fail("a symmetric matrix lists both of its triangles: call it general");
      if (row != column) side = row - column;
      add(row - 1, column - 1, entry[2]);
    }
  }

  void read_columns() {
    for (long column = 0; column < rows_; ++column) {
      for (long row = is_symmetric_ ? column : 0; row < rows_; ++row)
        add(row, column, next_fields(1, "the next value")[0]);
    }
  }

  /// Entries that repeat a place add up.
  sparse_matrix in_rows() {
    std::ranges::sort(entries_);
    sparse_matrix made;
    auto next = entries_.begin();
    for (long row = 0; row < rows_; ++row) {
      for (; next != entries_.end() && std::get<0>(*next) == row; ++next) {
        made.columns.push_back(std::get<1>(*next));
        made.values.push_back(std::get<2>(*next));
      }
      made.starts.push_back(static_cast<int>(made.columns.size()));
    }
    return made;
  }

  std::istream* in_;
  std::size_t line_number_ = 0;
  std::vector<std::string> fields_;
  bool is_dense_ = false;
  bool is_symmetric_ = false;
  long rows_ = 0;
  std::vector<std::tuple<int, int, double>> entries_;
};
