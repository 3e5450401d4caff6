#include <fmt/core.h>

#include <map>
#include <regex>
#include <sstream>

#include "testcase/is_one_of.hpp"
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
  const Ran ran = shell(std::string("clhunt check --json '") + kCases + "'/*/*.cl*");
  EXPECT_EQ(ran.status, 0) << ran.err;
  const auto verdicts = json_lines(ran.out);
  EXPECT_GT(verdicts.size(), 40U);
  for (const nlohmann::json& verdict : verdicts) {
    EXPECT_EQ(verdict["verdict"], "defined") << verdict["case"] << verdict["reason"];
    EXPECT_EQ(verdict["contradicts_header"], false) << verdict["case"];
  }
}

// The counts that docs/bugs.md gives for one folder.
struct BugCounts {
  int cases = 0;
  int serious = 0;
  int distinct = 0;
};

bool fails_on_a_current_driver(const std::string& folder, const nlohmann::json& listed) {
  if (is_one_of(folder, {"rusticl", "clover", "oclgrind", "ocloc"})) return false;
  if (folder != "pocl3") return true;
  return std::ranges::any_of(listed["outcomes"], [](const nlohmann::json& record) {
    return record["driver"] == "PoCL" && record["version"] == "7.1" &&
           !record["signature"].get<std::string>().empty();
  });
}

TEST_F(ShippedCorpus, EveryCaseHasItsSeverityAndCuresAndThePageCountsThem) {
  const std::string page = testcase::read_file(CLHUNT_SOURCE_DIR "/docs/bugs.md");
  std::map<std::string, std::string> repeats;
  const std::regex row(R"(\| `([\w-]+/\w+)` \| `([\w-]+/\w+)` \|)");
  for (std::sregex_iterator match(page.begin(), page.end(), row), end; match != end; ++match)
    repeats[(*match)[1]] = (*match)[2];

  std::map<std::string, BugCounts> folders;
  std::vector<std::string> serious;
  int distinct = 0;
  int current = 0;
  for (const nlohmann::json& listed :
       json_lines(shell(std::string("clhunt corpus list --json '") + kCases + "'").out)) {
    const std::filesystem::path file = listed["case"].get<std::string>();
    const std::string folder = file.parent_path().filename();
    const std::string stem = file.stem();
    const std::string name = folder + '/' + stem.substr(0, stem.rfind('-'));
    EXPECT_TRUE(listed["severity"].is_string()) << name;
    if (listed["cures"].is_null()) {
      EXPECT_THAT(testcase::read_file(file), testing::HasSubstr("@cures not measured: ")) << name;
    }
    ++folders[folder].cases;
    if (listed["severity"] != "serious") continue;
    serious.push_back(name);
    ++folders[folder].serious;
    const auto repeat = repeats.find(name);
    if (repeat == repeats.end() || !repeat->second.starts_with(folder + '/'))
      ++folders[folder].distinct;
    if (repeat != repeats.end()) continue;
    ++distinct;
    if (fails_on_a_current_driver(folder, listed)) ++current;
  }

  for (const auto& [name, original] : repeats)
    EXPECT_THAT(serious, testing::IsSupersetOf({name, original}));
  for (const auto& [folder, counts] : folders) {
    const std::string pattern = fmt::format("`{}` [|][^|]*[|] {} [|] {} [|] {} [|]", folder,
                                            counts.cases, counts.serious, counts.distinct);
    EXPECT_TRUE(std::regex_search(page, std::regex(pattern))) << pattern;
  }
  const std::string totals =
      fmt::format("{} distinct serious bugs, and {} on current", distinct, current);
  EXPECT_TRUE(page.find(totals) != std::string::npos) << totals;
}

struct InstalledDriver {
  const char* folder;
  const char* target;
  const char* label;
  // These bugs show on some processors only. A record cannot tell where, since it goes by the
  // model's name, and virtual machines give one name to processors with and without AVX-512.
  std::vector<std::string> processor_dependent;
};

class Replay : public CommandTest, public testing::WithParamInterface<InstalledDriver> {};

TEST_P(Replay, NoCaseGetsWorseAndEveryBugStillShows) {
  const InstalledDriver& driver = GetParam();
  const std::string target = std::string(" --json ") + driver.target;
  if (shell("clhunt devices" + target).out.find(driver.label) == std::string::npos)
    GTEST_SKIP() << driver.label << " is not installed";
  const std::filesystem::path cases = folder() / "cases";
  std::filesystem::copy(std::filesystem::path(kCases) / driver.folder, cases);
  for (const std::string& name : driver.processor_dependent)
    ASSERT_TRUE(std::filesystem::remove(cases / name)) << name;

  const Ran ran = shell("clhunt corpus check --timeout 5s cases" + target);
  EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
  const auto checked = json_lines(ran.out);
  EXPECT_EQ(std::ssize(checked), std::distance(std::filesystem::directory_iterator(cases), {}));
  for (const nlohmann::json& one : checked) {
    // A signature can hold offsets, which move when Debian rebuilds a driver.
    EXPECT_THAT(one["change"].get<std::string>(),
                testing::AnyOf("still-fails", "fails-differently"))
        << one["case"];
  }
}

INSTANTIATE_TEST_SUITE_P(
    ShippedCorpus, Replay,
    testing::Values(InstalledDriver{"oclgrind", "--icd /usr/lib/oclgrind/liboclgrind-rt-icd.so",
                                    "Oclgrind 21.10"},
                    // These two show with AVX-512, and not with AVX2.
                    InstalledDriver{"pocl3",
                                    "--icd libpocl.so.2",
                                    "PoCL 3.1",
                                    {"frexp_zero-c4e1091a.cl", "pow_lane_overflow-3c2a657c.cl"}},
                    InstalledDriver{"rusticl", "--icd libRusticlOpenCL.so.1", "rusticl 22.3"},
                    // This one shows with AVX2, and not with AVX-512.
                    InstalledDriver{"clover",
                                    "--icd libMesaOpenCL.so.1",
                                    "Clover 22.3",
                                    {"rint_double-a1844dc2.cl"}}),
    [](const auto& driver) { return std::string(driver.param.folder); });

}  // namespace
}  // namespace clhunt::tools
