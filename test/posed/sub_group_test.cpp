// Which devices get the sub-group kernels. Those that run them need a driver such as Intel's for CPUs: test/drivers.
#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "core/context_state.hpp"
#include "posed/posed.hpp"
#include "support/tour.hpp"

namespace volley::test {
namespace {

std::string kernels_of(const context& any) {
  return any.error() ? any.error().message() : detail::inside::state(any)->kernels.describe();
}

std::string kernels_with(const char* setting) {
  setenv("VOLLEY_KERNELS", setting, 1);
  return kernels_of(context(default_device()));
}

TEST_F(Posed, TheSettingChoosesAmongWhatADeviceOffers) {
  as_gpu([] {
    const amd_pose amd(64);
    EXPECT_EQ(kernels_with("subgroup"), "subgroup (64 lanes from AMD's built-ins, progress between groups)");
    EXPECT_EQ(kernels_with("lanes:64"), "subgroup (64 lanes from AMD's built-ins)");
    EXPECT_TRUE(kernels_with("subgroup:32").ends_with("have widths of 64"));
    for (const char* wrong : {"subgroup:", "subgroup:12", "subgroup:64x", "portable:64", "warp"})
      EXPECT_TRUE(kernels_with(wrong).ends_with("with a width of 8, 16, 32 or 64")) << wrong;
  });
}

TEST_F(Posed, ADeviceWithoutSubGroupsCannotBeGivenThem) {
  as_gpu([] {
    EXPECT_EQ(kernels_of(context(default_device())), "portable");
    EXPECT_TRUE(kernels_with("subgroup").ends_with("has no sub-group operations that Volley can use"));
  });
}

TEST_F(Posed, NvidiaHasLanesFromCapabilitySeven) {
  as_gpu([] {
    const nvidia_pose volta(7);
    EXPECT_EQ(kernels_with("subgroup"), "subgroup (32 lanes from PTX, progress between groups)");
  });
}

TEST_F(Posed, TheSelfCheckStepsDownFromKernelsThatAreRefused) {
  as_gpu([] {
    const amd_pose amd(32);
    // The portable ones would take long over the check's data here.
    const hook<clBuildProgram> refusal([](const auto& next, cl_program program, auto... rest) {
      return source_of(program).find("#define WARP_SIZE") != std::string::npos &&
                     source_of(program).find("#define GROUP 1\n") == std::string::npos
                 ? CL_OUT_OF_RESOURCES
                 : next(program, rest...);
    });
    EXPECT_EQ(kernels_of(default_queue().context()),
              "portable (the sub-group kernels failed their self-check: the driver refuses them)");
  });
}

class SubGroups : public Posed {
 protected:
  void SetUp() override {
    Posed::SetUp();
    if (extensions_without("cl_intel_spirv_subgroups") == extensions_without(" "))
      GTEST_SKIP() << "it needs Intel's sub-groups";
  }

  static void with_sub_groups(const auto& body) {
    in_fresh_process([&] {
      const device_pose pose({.local_bytes = 64 << 10, .keeps_sub_groups = true});
      body();
    });
  }
};

TEST_F(SubGroups, TheSelfCheckFindsAWrongBallotAndRemembersIt) {
  const std::filesystem::path cache = std::filesystem::absolute("self_check_cache");
  const auto expect_step_down = [&](int builds) {
    setenv("VOLLEY_CACHE", cache.string().c_str(), 1);
    const source_patch broken("sub_group_ballot(vote)", "sub_group_ballot(vote && LANE != 5)");
    EXPECT_TRUE(kernels_of(default_queue().context())
                    .starts_with("portable (the sub-group kernels failed their self-check: select: element"));
    EXPECT_EQ(kernels_of(context(default_device())), kernels_of(default_queue().context()));
    EXPECT_EQ(broken.patched(), builds);
  };
  with_sub_groups([&] {
    std::filesystem::remove_all(cache);
    expect_step_down(2);
  });
  with_sub_groups([&] {
    expect_step_down(0);
    setenv("VOLLEY_CACHE", "off", 1);
    std::filesystem::remove_all(cache);
  });
}

TEST_F(SubGroups, IntelsGpusPassTheSelfCheckWithTheirOwnExtension) {
  with_sub_groups([] {
    const fact_pose vendor(CL_DEVICE_VENDOR_ID, cl_uint{0x8086});
    const fact_pose extensions(CL_DEVICE_EXTENSIONS, extensions_without("cl_khr_subgroup"));
    EXPECT_EQ(kernels_of(default_queue().context()),
              "subgroup (16 lanes from Intel's extension, progress between groups)");
  });
}

/// Arm's driver has ballots, perhaps no shuffles, and no way to ask for a width. `guess` is what the device suggests.
void expect_mali_works(std::size_t guess, const std::string& scanned_by) {
  const hook<clCreateProgramWithSource> compiler_chooses(
      [](const auto& next, auto context, auto one, const char** texts, const std::size_t* lengths, auto status) {
        std::string source(*texts, *lengths);
        if (source.find("#define KHRONOS") != std::string::npos)
          boost::replace_all(source, "intel_vec_len_hint(1)", "intel_reqd_sub_group_size(16)");
        const char* text = source.c_str();
        return next(context, one, &text, nullptr, status);
      });
  const fact_pose extensions(CL_DEVICE_EXTENSIONS, "cl_khr_subgroups cl_khr_subgroup_ballot cl_intel_vec_len_hint");
  const fact_pose multiple(0x1067, guess);
  EXPECT_EQ(kernels_with("subgroup"),
            "subgroup (" + std::to_string(guess) + " lanes from Khronos's extensions, no shuffles)");
  vector<word> out(9'001);
  EXPECT_EQ(vl::inclusive_scan(vector<word>(out.size(), 1U), out).report().strategy,
            "single-pass scan (" + scanned_by + " kernels)");
  EXPECT_EQ(download(out).back(), out.size());
  if (scanned_by == "subgroup") expect_every_primitive_works();
}

TEST_F(SubGroups, MaliHasBallotsAndNoProgress) {
  with_sub_groups([] { expect_mali_works(16, "subgroup"); });
}

TEST_F(SubGroups, AKernelWithAnotherWidthIsNotRun) {
  with_sub_groups([] { expect_mali_works(32, "portable"); });
}

}  // namespace
}  // namespace volley::test
