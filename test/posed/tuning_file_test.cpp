// tuning_1.txt is a file of the format's first version, which every release must read. It never changes.
#include "core/tuning_file.hpp"

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "posed/posed.hpp"

namespace volley::test {
namespace {

namespace fs = std::filesystem;
using detail::tuning_file;

constexpr const char* sample =
#include "tuning_1.inc"
    ;

std::string text_of(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

detail::device_facts named(const char* name) {
  detail::device_facts device;
  device.name = name;
  return device;
}

class TuningFile : public testing::Test {
 protected:
  ~TuningFile() override { fs::remove(path_); }

  result<tuning_file> read(const std::string& text) const {
    std::ofstream(path_, std::ios::binary) << text;
    return tuning_file::read(path_);
  }

  fs::path path_ = "tuning " + std::to_string(process_id());
};

TEST_F(Posed, TheSampleTuningFileSetsTheShapesOfItsDevice) {
  as_gpu([] {
    const std::string path = "sample " + std::to_string(process_id());
    std::ofstream(path) << sample;
    setenv("VOLLEY_TUNING", path.c_str(), 1);
    const fact_pose name(CL_DEVICE_NAME, " Sample  GPU\t9000 ");
    std::size_t group = 0;
    const hook<clEnqueueNDRangeKernel> note([&](const auto& next, auto queue, auto kernel, auto rank, auto offset,
                                                auto global, const std::size_t* local, auto... rest) {
      group = *local;
      return next(queue, kernel, rank, offset, global, local, rest...);
    });
    const auto group_for = [&](std::size_t size, auto one) {
      EXPECT_EQ(download(vector<decltype(one)>(size, one)).back(), one);
      return group;
    };
    EXPECT_EQ(group_for(1000, 1U), 64U);
    EXPECT_EQ(group_for(300'000, 1U), 128U);
    EXPECT_EQ(group_for(1000, std::uint16_t{1}), 256U) << "no row is for this size of element";

    fs::remove(path);
    EXPECT_ERROR(command_queue(context(default_device())).finish(), errc::invalid_argument, path + "\" names no file");
  });
}

TEST_F(TuningFile, ItIsReadAsEditorsSaveIt) {
  const std::string clean = std::string(sample);
  const auto changed = [&](const char* from, const char* to) { return boost::replace_all_copy(clean, from, to); };
  for (const std::string& text :
       {clean, "\xEF\xBB\xBF" + clean, changed("\n", "\r\n"), changed("\n", "\r"), changed(" ", "\t "),
        changed("\n", "  \n\n  "), changed(" 0\n", " 0 # fast\n"), clean.substr(0, clean.size() - 1)}) {
    const result<tuning_file> file = read(text);
    ASSERT_OK(file);
    const std::vector<detail::tuning> rows = file->rows_for(named("Sample GPU 9000"));
    ASSERT_EQ(rows.size(), 13U);
    EXPECT_EQ(rows[2].min_elements, 262'145U);
    EXPECT_EQ(rows[2].max_elements, 4'194'304U);
    EXPECT_EQ(rows.back().best, (detail::shape{1, 65536, 2}));
    EXPECT_TRUE(file->rows_for(named("Sample GPU")).empty());
  }
}

TEST_F(TuningFile, AMistakeGivesItsLine) {
  const std::array<std::array<const char*, 2>, 11> mistakes{
      {{"portable map 4 0 any 64 8", "8 columns"},
       {"nvidia map 4 0 any 64 8 0", "\"nvidia\" is not"},
       {"portable fly 4 0 any 64 8 0", "\"fly\" is not a kernel"},
       {"portable map 4 0 any 64 -8 0", "\"-8\" is not a count"},
       {"portable map 4 0 any 64 8,5 0", "\"8,5\" is not a count"},
       {"portable map 4 0 99999999999999999999 64 8 0", "not a count"},
       {"portable map 4 9 8 64 8 0", "greater than"},
       {"portable map 4 0 any 96 8 0", "power of two"},
       {"portable map 4 0 any 64 0 0", "items are"},
       {"portable map 0 0 any 64 8 0", "at least one byte"},
       {"cpu map 4 0 any 64 8 0", "is 1"}}};
  for (const auto& [row, cause] : mistakes) {
    const result<tuning_file> file = read(std::string("volley-tuning 1\n\ndevice Any\n") + row);
    EXPECT_ERROR(file, errc::invalid_argument, path_.string() + ":4: ");
    EXPECT_ERROR(file, errc::invalid_argument, cause);
  }
  EXPECT_ERROR(read("volley-tuning 1\nportable map 4 0 any 64 8 0"), errc::invalid_argument, ":2: a row needs a line");
  EXPECT_ERROR(read("volley-tuning 2\n"), errc::invalid_argument, ":1: the format's version is 2");
  EXPECT_ERROR(read("# mine\ndevice Any\n"), errc::invalid_argument, ":2: a tuning file starts with");
  EXPECT_ERROR(read(std::string("\xFF\xFEv\0o\0", 6)), errc::invalid_argument, "UTF-16");
  EXPECT_ERROR(read(std::string(2 << 20, '#')), errc::invalid_argument, "1 MiB");
  EXPECT_ERROR(tuning_file::read("."), errc::invalid_argument, "directory");
}

TEST_F(TuningFile, NewRowsReplaceOnlyThoseThatTheyCover) {
  result<tuning_file> file = read(std::string(sample));
  const std::array rows{detail::tuning{"map", detail::family::portable, 4, detail::unbounded, {32, 2, 0}}};
  file->put(named("Another GPU"), rows);
  file->put(named("A\nvolley-tuning 2"), rows);
  ASSERT_FALSE(file->write(path_));
  EXPECT_EQ(text_of(path_), boost::replace_all_copy(std::string(sample), "any 1024 1 0", "any 32 2 0") +
                                "device A volley-tuning 2\nportable map 4 0 any 32 2 0\n");
}

}  // namespace
}  // namespace volley::test
