#include <sstream>

#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using ShippedCorpus = CommandTest;

constexpr const char* kCases = CLHUNT_SOURCE_DIR "/corpus/cases";

std::vector<nlohmann::json> json_lines(const std::string& text) {
  std::vector<nlohmann::json> objects;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) objects.push_back(nlohmann::json::parse(line));
  return objects;
}

TEST_F(ShippedCorpus, EveryCaseIsDefinedAndExpectsWhatTheOracleDoes) {
  const auto verdicts =
      json_lines(shell(std::string("clhunt check --json '") + kCases + "'/*/*.cl").out);
  EXPECT_GT(verdicts.size(), 40U);
  for (const nlohmann::json& verdict : verdicts) {
    EXPECT_EQ(verdict["verdict"], "defined") << verdict["case"] << verdict["reason"];
    EXPECT_EQ(verdict["contradicts_header"], false) << verdict["case"];
  }
}

// Oclgrind interprets, so unlike the other drivers' bugs its own do not depend on the processor.
TEST_F(ShippedCorpus, OclgrindsCasesStillFail) {
  const std::string target = " --icd /usr/lib/oclgrind/liboclgrind-rt-icd.so --json";
  if (shell("clhunt devices" + target).out.find("Oclgrind 21.10") == std::string::npos)
    GTEST_SKIP() << "Oclgrind 21.10 is not installed";
  const auto checked =
      json_lines(shell(std::string("clhunt corpus check '") + kCases + "/oclgrind'" + target).out);
  EXPECT_THAT(checked, testing::Not(testing::IsEmpty()));
  for (const nlohmann::json& one : checked) EXPECT_EQ(one["change"], "still-fails") << one["case"];
}

}  // namespace
}  // namespace clhunt::tools
