#include <gmock/gmock.h>

#include <cstdlib>

#include "diagnosis/examine.hpp"
#include "diagnosis/experiments/inquiry.hpp"
#include "diagnosis/experiments/notes.hpp"
#include "process/scratch_folder.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::diagnosis {
namespace {

// A planted fault: it rejects the kernel if the pass $GUILTY has run. With $REQUIRED, only the
// limit skips a pass. With $DUMP it leaves files.
constexpr const char* kCompilerWithPasses = R"(
limit=1000; skipped=; number=0; bad=
for option in $PASSES; do
  case $option in -limit=*) limit=${option#*=};; -skip=*) skipped="$skipped ${option#*=} ";; esac
done
for pass in parse fold sroa loops gvn vectorize dce emit; do
  number=$((number + 1))
  [ $number -le $limit ] && not= || not='NOT '
  case $skipped in *" $pass "*) [ -n "$REQUIRED" ] || not='NOT ';; esac
  echo "BISECT: ${not}running pass ($number) $pass on k" >&2
  [ -z "$not" ] || continue
  seq 1000 >&2
  case " $GUILTY " in *" $pass "*) bad=yes;; esac
done
[ -z "$DUMP" ] || { mkdir a b; cp "$1" a/K.ll; echo 2 > b/K.ll; echo 3 > other.txt; ln -s "$1" link.ll; }
[ -z "$bad" ] && [ "$GUILTY" != always ] || { echo 'error: planted'; exit 1; }
)";

constexpr const char* kTableWithPasses = R"([{
  "driver": "passes.sh",  // a comment
  "bisect": {"limit": "PASSES=-limit={}", "disable": "PASSES=-skip={}", "suspects": ["vectorize"]},
  "dump": {"settings": ["DUMP=1"], "files": ["*.ll"], "printed": "log.txt"}
}])";

class SwitchTable : public testing::Test {
 protected:
  SwitchTable() {
    testcase::write_file(folder() / "passes.sh", kCompilerWithPasses);
    use_table(kTableWithPasses);
  }
  ~SwitchTable() override { ::unsetenv("CLHUNT_SWITCHES"); }

  const std::filesystem::path& folder() const { return scratch_.path(); }
  void use_table(std::string_view text) {
    testcase::write_file(folder() / "table.json", text);
    ::setenv("CLHUNT_SWITCHES", (folder() / "table.json").c_str(), 1);
  }
  Lab lab_with(const std::vector<std::string>& environment) {
    return {
        runner::resolve_target({.compilers = {"sh " + (folder() / "passes.sh").string() + " {}"},
                                .environment = environment}),
        {}};
  }
  static Subject subject_of(Lab& lab) {
    const KernelRun run{.source = "kernel void k() {}\n"};
    return {prepare(lab.frontend(), {run}, generic_capabilities()).test};
  }
  Evidence investigated(const std::vector<std::string>& environment) {
    Lab lab = lab_with(environment);
    const Subject subject = subject_of(lab);
    Evidence evidence{lab.runner_with({}).run(subject.test)};
    EXPECT_EQ(evidence.result.outcome, Outcome::BuildError);
    Inquiry{lab, subject, evidence}.ask_everything();
    return evidence;
  }

 private:
  process::ScratchFolder scratch_;
};

TEST_F(SwitchTable, BisectionNamesThePlantedPassWhereverItIs) {
  for (const std::string pass : {"parse", "gvn", "vectorize", "dce", "emit"}) {
    const Evidence evidence = investigated({"GUILTY=" + pass});
    EXPECT_EQ(evidence.pass, pass);
    EXPECT_THAT(evidence.cures(), testing::ElementsAre("PASSES=-skip=" + pass));
  }
}

TEST_F(SwitchTable, APassIsNotGuiltyUnlessDisablingItAloneCures) {
  for (const Evidence& evidence :
       {investigated({"GUILTY=gvn", "REQUIRED=1"}), investigated({"GUILTY=always"})}) {
    EXPECT_EQ(evidence.pass, std::nullopt);
    EXPECT_THAT(evidence.cures(), testing::IsEmpty());
  }
}

TEST_F(SwitchTable, APassThatIsDisabledAlreadyStaysSo) {
  EXPECT_EQ(investigated({"GUILTY=sroa dce", "PASSES=-skip=sroa"}).pass, "dce");
}

TEST_F(SwitchTable, DumpsAreTheNamedFilesAndWhatWasPrinted) {
  Lab lab = lab_with({});
  const Subject subject = subject_of(lab);
  const std::filesystem::path dumps = folder() / "dumps";
  EXPECT_THAT(keep_dumps(lab, subject, dumps),
              testing::UnorderedElementsAre(dumps / "k.ll", dumps / "k-2.ll", dumps / "log.txt"));
  EXPECT_EQ(testcase::read_file(dumps / "k.ll"), subject.test.source());
  EXPECT_THAT(testcase::read_file(dumps / "log.txt"), testing::HasSubstr("(4) loops"));

  use_table("[]");
  Lab without = lab_with({});
  EXPECT_THAT(keep_dumps(without, subject, folder() / "none"), testing::IsEmpty());
  EXPECT_FALSE(std::filesystem::exists(folder() / "none"));
}

TEST_F(SwitchTable, EntriesFitByNameDeviceAndVersion) {
  use_table(R"([{"driver": "pocl", "from_version": "10", "switches": ["MINE=1"]}])");
  const auto cures = [](const char* driver, const char* version, const char* device = "cpu") {
    return switches_for({.device = {.name = device}, .driver = driver, .version = version}).cures;
  };
  EXPECT_EQ(cures("PoCL", "10.0").front(), "MINE=1");
  EXPECT_THAT(cures("PoCL", "7.1"), testing::Contains("POCL_WORK_GROUP_METHOD=cbs"));
  EXPECT_THAT(cures("PoCL", "7.1"), testing::Not(testing::Contains("MINE=1")));
  EXPECT_THAT(cures("PoCL", "3.1"), testing::Not(testing::Contains("POCL_WORK_GROUP_METHOD=cbs")));
  EXPECT_THAT(cures("rusticl", "26.1", "llvmpipe (LLVM 19)"), testing::SizeIs(1));
  EXPECT_THAT(cures("rusticl", "26.1", "AMD Radeon"), testing::IsEmpty());
}

TEST_F(SwitchTable, AMistakeIsNamed) {
  for (const auto& [table, complaint] : std::vector<std::pair<std::string, std::string>>{
           {R"([{"driver": "x", "swiches": []}])", "entry 1: unknown key 'swiches'"},
           {R"([{"driver": "x", "switches": "A=1"}])", "\"switches\" must be a list of strings"},
           {R"([{"driver": "x", "switches": ["A"]}])", "'A' is not NAME=VALUE"},
           {R"([{"driver": "x"}, {"switches": []}])", "entry 2: it needs \"driver\""},
           {R"([{"driver": "x", "bisect": {"limit": "A={}"}}])", "needs \"disable\""},
           {R"({"driver": "x"})", "a list of entries"},
           {"[{", "line 1"}}) {
    use_table(table);
    EXPECT_THAT([] { switches_for({}); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(complaint)));
  }
}

}  // namespace
}  // namespace clhunt::diagnosis
