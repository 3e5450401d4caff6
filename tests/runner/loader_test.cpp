#include "runner/loader.hpp"

#include <gmock/gmock.h>

#include "process/scratch_folder.hpp"
#include "runner/runner.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "tests/planted/planted_target.hpp"
#include "tests/runner/sample_case.hpp"

namespace clhunt::runner {
namespace {

using testing::ElementsAre;

TEST(Loader, FindsDriversWhereTheLoadersVariablesPoint) {
  const process::ScratchFolder folder;
  testcase::write_file(folder.path() / "a.icd", "liba.so\n");
  testcase::write_file(folder.path() / "b.icd", "libb.so\n");
  const auto with = [&](const std::string& vendors) {
    return installed_libraries({"OCL_ICD_FILENAMES=", "OCL_ICD_VENDORS=" + vendors,
                                "OPENCL_VENDOR_PATH=" + folder.path().string()});
  };
  EXPECT_THAT(with(""), ElementsAre("liba.so", "libb.so"));
  EXPECT_THAT(with("b.icd"), ElementsAre("libb.so"));
  EXPECT_THAT(with(std::filesystem::relative(folder.path() / "a.icd")), ElementsAre("liba.so"));
  EXPECT_THAT(with("libc.so"), ElementsAre("libc.so"));
  std::filesystem::create_directory(folder.path() / "empty.so.d");
  EXPECT_THAT(with(folder.path() / "empty.so.d"), ElementsAre());
}

TEST(Loader, AWorkerLoadsOneDriverWhateverTheVariablesSay) {
  const Target target = planted::planted_target({"OCL_ICD_VENDORS=/etc/OpenCL/vendors"});
  EXPECT_EQ(target.driver, "Planted");
}

TEST(Loader, ShowsMesasGpuBesideLlvmpipe) {
  const Inventory inventory =
      installed_devices({"OCL_ICD_VENDORS=" + planted::library_path(), "PLANTED_DEVICE=mesa-gpu"});
  ASSERT_EQ(inventory.targets.size(), 2U);
  EXPECT_EQ(inventory.targets[0].device.name, "Planted GPU");
  EXPECT_EQ(inventory.targets[1].device.name, "llvmpipe (planted)");
  EXPECT_EQ(Runner(resolve_target({.devices = {"rusticl"}})).run(sample_case()).outcome,
            Outcome::Pass);
}

TEST(Loader, NamesTheCureForNvidiasMissingNodes) {
  if (std::filesystem::exists("/dev/nvidia-uvm")) GTEST_SKIP() << "this machine has the nodes";
  const process::ScratchFolder folder;
  const std::filesystem::path library = folder.path() / "libnvidia-opencl.so.1";
  std::filesystem::create_symlink(planted::library_path(), library);
  EXPECT_THAT(
      [&] { resolve_target({.libraries = {library}, .environment = {"PLANTED_REAL=none"}}); },
      testing::ThrowsMessage<InputError>(testing::HasSubstr("nvidia-modprobe -u -c 0")));
}

}  // namespace
}  // namespace clhunt::runner
