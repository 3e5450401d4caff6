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
      json_lines(shell(std::string("clhunt check --json '") + kCases + "'/*/*.cl*").out);
  EXPECT_GT(verdicts.size(), 40U);
  for (const nlohmann::json& verdict : verdicts) {
    EXPECT_EQ(verdict["verdict"], "defined") << verdict["case"] << verdict["reason"];
    EXPECT_EQ(verdict["contradicts_header"], false) << verdict["case"];
  }
}

struct InstalledDriver {
  const char* folder;
  const char* target;
  const char* label;
  double least_share_failing;
};

class Replay : public CommandTest, public testing::WithParamInterface<InstalledDriver> {};

TEST_P(Replay, NoCaseGetsWorseAndTheBugsStillShow) {
  const InstalledDriver& driver = GetParam();
  const std::string target = std::string(" --json ") + driver.target;
  if (shell("clhunt devices" + target).out.find(driver.label) == std::string::npos)
    GTEST_SKIP() << driver.label << " is not installed";
  const auto checked = json_lines(shell(std::string("clhunt corpus check --timeout 5s '") + kCases +
                                        "/" + driver.folder + "'" + target)
                                      .out);
  ASSERT_THAT(checked, testing::Not(testing::IsEmpty()));
  double failing = 0;
  for (const nlohmann::json& one : checked) {
    const bool spares_this_processor =
        one["change"] == "still-passes" && !one["before"]["hardware"].get<std::string>().empty();
    if (spares_this_processor) continue;
    EXPECT_THAT(one["change"].get<std::string>(),
                testing::AnyOf("still-fails", "fails-differently", "fixed"))
        << one["case"];
    failing += one["change"] == "still-fails" ? 1 : 0;
  }
  EXPECT_GE(failing / static_cast<double>(checked.size()), driver.least_share_failing);
}

// Oclgrind interprets. The others compile for the processor at hand, so some bugs need ours.
INSTANTIATE_TEST_SUITE_P(
    ShippedCorpus, Replay,
    testing::Values(InstalledDriver{"oclgrind", "--icd /usr/lib/oclgrind/liboclgrind-rt-icd.so",
                                    "Oclgrind 21.10", 0.9},
                    InstalledDriver{"pocl3", "--icd libpocl.so.2", "PoCL 3.1", 0.5},
                    InstalledDriver{"rusticl", "--icd libRusticlOpenCL.so.1", "rusticl 22.3", 0.5},
                    InstalledDriver{"clover", "--icd libMesaOpenCL.so.1", "Clover 22.3", 0.5}),
    [](const auto& driver) { return std::string(driver.param.folder); });

}  // namespace
}  // namespace clhunt::tools
