#include "runner/identity.hpp"

#include <gtest/gtest.h>

namespace clhunt::runner {
namespace {

TEST(Identity, LeavesOutTheVersionsInMesasDeviceNames) {
  const std::vector<std::pair<std::string, std::string>> names = {
      {"rusticl (AMD Radeon RX 6800 (radeonsi, navi21, LLVM 15.0.6, DRM 3.49, 6.1.0-18-amd64))",
       "rusticl (AMD Radeon RX 6800 (radeonsi, navi21))"},
      {"Clover (Radeon RX 580 (POLARIS10 / DRM 3.23.0 / 4.15.0+, LLVM 6.0.0)) 18.0.5",
       "Clover (Radeon RX 580 (POLARIS10)) 18.0.5"},
      {"AMD CAICOS (DRM 2.50.0 / 5.4.0-42-generic, LLVM 10.0.0)", "AMD CAICOS"},
      {"Intel(R) Xeon(R) CPU @ 2.20GHz", "Intel(R) Xeon(R) CPU @ 2.20GHz"},
      {"NVIDIA CUDA (NVIDIA H100 80GB HBM3)", "NVIDIA CUDA (NVIDIA H100 80GB HBM3)"},
      {"PoCL 3.1+debian", "PoCL 3.1+debian"}};
  for (const auto& [name, stable] : names) {
    EXPECT_EQ(stable_name(name), stable);
    EXPECT_EQ(stable_name(stable), stable);
  }
}

TEST(Identity, DoesNotDependOnHowACompilersPathIsSpelt) {
  for (const char* command : {"cc {}", "./cc {}", "bin/cc  {}", "/home/ci/cc {}", "~/cc {}",
                              "'/my tools'/./cc {}", "\"/my tools/cc\" {}", "/my\\ tools/cc {}"})
    EXPECT_EQ(stable_name(command), "cc {}") << command;
  EXPECT_EQ(stable_name("sh /ci/cc.sh {} -DN=4/2"), "sh cc.sh {} -DN=4/2");
  EXPECT_NE(stable_name("ocloc {} -device skl"), stable_name("ocloc {} -device dg2"));
}

TEST(Identity, HoldsTheEnvironmentThatTakesEffect) {
  const auto with = [](std::vector<std::string> environment) {
    return identity_of({.environment = std::move(environment), .driver = "PoCL", .version = "7.1"});
  };
  EXPECT_EQ(with({}).text(), "PoCL");
  EXPECT_EQ(with({"B=2", "A=0", "A=1"}), with({"A=1", "B=2"}));
  EXPECT_EQ(with({"B=2", "A=1"}).text(), "PoCL with A=1 B=2");
  EXPECT_NE(with({"A=1"}), with({"A=2"}));
  EXPECT_NE(with({"A=1 B=2"}).text(), with({"A=1", "B=2"}).text());
  EXPECT_EQ(with({"A=1\n2"}).text().find('\n'), std::string::npos);
}

}  // namespace
}  // namespace clhunt::runner
