#include <cstdint>
#include <limits>
#include <tuple>
#include <vector>

#include "support/elements.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

TEST(MakeIterator, CountingAndConstant) {
  EXPECT_SAME(download(make_counting_iterator(-2), make_counting_iterator(2)), {-2, -1, 0, 1});
  constexpr auto most = std::numeric_limits<std::int64_t>::max();
  EXPECT_SAME(download(make_counting_iterator(most - 2), make_counting_iterator(most)), {most - 2, most - 1});
  EXPECT_EQ(make_counting_iterator(4'000'000'000U) - make_counting_iterator(1U), 3'999'999'999);
  EXPECT_ERROR(to_host(make_counting_iterator(2), make_counting_iterator(1)), errc::invalid_argument);
  EXPECT_SAME(download(make_constant_iterator(7), make_constant_iterator(7, 2)), {7, 7});

  VOLLEY_FUNCTION(int, answer, (), { return 42; });
  EXPECT_SAME(download(make_function_input_iterator(answer), make_function_input_iterator(answer, 2)), {42, 42});
}

TEST(MakeIterator, TransformZipAndDiscard) {
  vector<int> a{1, 2, 3, 4};
  vector<int> b{10, 20, 30};
  EXPECT_SAME(download(make_transform_iterator(a.begin() + 1, -_1), make_transform_iterator(a.end(), -_1)),
              {-2, -3, -4});
  const auto first = make_zip_iterator(std::tuple(a.begin() + 1, b.begin(), make_counting_iterator(5)));
  const auto last = make_zip_iterator(a.end(), b.end(), make_counting_iterator(8));
  EXPECT_SAME(download(first, last), {{2, 10, 5}, {3, 20, 6}, {4, 30, 7}});
  EXPECT_OK(fill(make_zip_iterator(a.begin() + 2, b.begin()), make_zip_iterator(a.begin() + 3, b.begin() + 1),
                 std::tuple(0, -1)));
  EXPECT_SAME(download(a), {1, 2, 0, 4});
  EXPECT_SAME(download(b), {-1, 20, 30});
  EXPECT_EQ(value_of(vl::copy(a, make_discard_iterator(1))), make_discard_iterator(5));
}

TEST(MakeIterator, PermutationAndStrided) {
  vector<int> values{0, 1, 2, 3, 4, 5, 6};
  const vector<int> indices{5, 2, 0};
  EXPECT_SAME(download(make_permutation_iterator(values.begin() + 1, indices.begin() + 1),
                       make_permutation_iterator(values.end(), indices.end())),
              {3, 1});
  const auto every = [&](int step, int first, int last) {
    return download(make_strided_iterator(values.begin() + first, step),
                    make_strided_iterator_end(values.begin() + first, values.begin() + last, step));
  };
  EXPECT_SAME(every(3, 0, 7), {0, 3, 6});
  EXPECT_SAME(every(2, 3, 7), {3, 5});
  EXPECT_SAME(every(2, 7, 7), {});
  EXPECT_SAME(every(9, 4, 7), {4});
  EXPECT_SAME(download(make_strided_iterator(values.begin() + 1, 2), make_strided_iterator(values.end(), 2)),
              {1, 3, 5});
  EXPECT_ERROR(to_host(make_strided_iterator(values.begin(), 0), make_strided_iterator(values.end(), 0)),
               errc::invalid_argument, "step");
}

TEST(ReverseIterators, ReadAndWriteBackwards) {
  vector<int> values{1, 2, 3, 4};
  EXPECT_SAME(download(values.crbegin() + 1, values.crend()), {3, 2, 1});
  EXPECT_OK(vl::copy(vector<int>{9, 8}, values.rbegin()));
  EXPECT_SAME(download(values), {1, 2, 8, 9});
  EXPECT_SAME(download(vl::make_reverse_iterator(pending_position(values.begin(), 3, 4)), values.rend()), {8, 2, 1});
  vector<int> none;
  EXPECT_EQ(none.rbegin(), none.rend());
}

TEST(PendingPositions, MoveWithoutAWait) {
  const command_queue q(default_queue().context());
  vector<int> values({10, 11, 12, 13, 14}, q);
  hold held(q);
  const auto steps = count_if(values, _1 < 12);
  const auto middle = values.begin() + steps;
  const auto around = to_host(middle - 1, middle + 2);
  const auto last = middle + steps;
  held.release();
  EXPECT_SAME(value_of(around), {11, 12, 13});
  EXPECT_EQ(value_of(last), values.end() - 1);
  EXPECT_EQ(value_of(middle + -2), values.begin());
  EXPECT_EQ(value_of(middle + 3), values.end());
  EXPECT_ERROR(middle + 4, errc::out_of_range);
  EXPECT_ERROR(middle - 3, errc::out_of_range);
  EXPECT_ERROR(vl::read(middle - 3), errc::out_of_range);
}

TEST(MakeIterator, BaseGivesThePositionThatIsAdapted) {
  vector<int> v{5, 6, 7, 8, 9};
  const vector<unsigned> indices{4, 0, 2};
  EXPECT_EQ(value_of(vl::find(v.rbegin(), v.rend(), 8)).base() - v.begin(), 4);
  EXPECT_EQ((make_strided_iterator(v.begin() + 1, 2) + 1).base() - v.begin(), 3);
  EXPECT_EQ((make_permutation_iterator(v.begin(), indices.begin()) + 2).base() - indices.begin(), 2);
  const auto halved = make_transform_iterator(v.begin() + 1, _1 * 0.5F) + 2;
  EXPECT_TRUE(halved.base() == v.begin() + 3);
  EXPECT_EQ(value_of(vl::read(halved.base<int>())), 8);
  EXPECT_ERROR(vl::read(halved.base()), errc::invalid_argument, "base<float>()");
  EXPECT_ERROR(vl::read(v.begin().base()), errc::invalid_argument);
}

TEST(PendingPositions, GiveARangeABoundAndNoSize) {
  const vector<int> in(5, 0);
  vector<int> out(5);
  const auto kept = subrange(out.begin(), vl::copy_if(in, out, _1 > 0));
  EXPECT_EQ(kept.size_bound(), 5U);
  EXPECT_EQ(value_of(vl::distance(kept.begin(), kept.end())), 0U);
}

}  // namespace
}  // namespace volley::test
