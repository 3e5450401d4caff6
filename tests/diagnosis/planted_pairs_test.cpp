// The planted driver's miscompiles come in pairs that are made of the same things.
#include <gmock/gmock.h>

#include "diagnosis/examine.hpp"
#include "diagnosis/experiments/assessment.hpp"
#include "diagnosis/experiments/inquiry.hpp"
#include "testcase/case_text.hpp"
#include "tests/planted/planted_target.hpp"

namespace clhunt::diagnosis {
namespace {

struct PlantedKernel {
  std::string body;
  std::string helper;
  int group = 1;
};

struct PlantedPair {
  std::string name;
  PlantedKernel first;
  PlantedKernel second;
  PlantedKernel like_second;  // a longer kernel with the second one's bug
};

class PlantedPairs : public testing::TestWithParam<PlantedPair> {
 protected:
  std::pair<Subject, Evidence> fail(const PlantedKernel& kernel) {
    const std::string group = std::to_string(kernel.group);
    const Capabilities& device = lab_.target().device.capabilities;
    const Case test =
        prepare(lab_.frontend(),
                testcase::parse_case(
                    "// @global " + group + "\n// @local " + group +
                    "\n// @arg out uint[2] 0\n// @arg n uint 9\n" + kernel.helper +
                    "\nkernel void k(global uint* out, uint n) {\nsize_t id = get_global_id(0);\n" +
                    kernel.body + "\n}\n"),
                device)
            .test;
    const runner::Result result = lab_.runner_with({}).run(test);
    EXPECT_EQ(result.outcome, Outcome::WrongResult) << kernel.body << result.log;
    return {{test}, assess(lab_.frontend(), test, result, device)};
  }
  Evidence explained(const PlantedKernel& kernel) {
    auto [subject, evidence] = fail(kernel);
    Inquiry{lab_, subject, evidence}.ask_everything();
    return evidence;
  }

  Lab lab_{planted::planted_target({"PLANTED_MISCOMPILES=all"}), {}};
};

TEST_P(PlantedPairs, AreToldApartWithoutAnySwitch) {
  const Evidence first = explained(GetParam().first);
  const Evidence second = explained(GetParam().second);
  EXPECT_FALSE(is_same_bug(first, second));

  auto [subject, evidence] = fail(GetParam().like_second);
  Inquiry inquiry{lab_, subject, evidence};
  EXPECT_EQ(inquiry.compare_with(first), Likeness::Different);
  EXPECT_EQ(inquiry.compare_with(second), Likeness::Same);
}

const std::string kMore = " if (n > 3) out[id] += clz(n);";

INSTANTIATE_TEST_SUITE_P(
    All, PlantedPairs,
    testing::Values(
        PlantedPair{"rotate",
                    {"out[id] = rotate(n, 3u);"},
                    {"out[id] = rotate((uint2)(n), (uint2)(n)).x;"},
                    {"out[id] = rotate((uint4)(n), (uint4)(n + 1)).z;" + kMore}},
        PlantedPair{"hadd",
                    {"out[id] = hadd((uchar)n, (uchar)n);"},
                    {"out[id] = hadd(n, n);", "", 2},
                    {"out[id] = hadd(n, n * 3);" + kMore, "", 2}},
        PlantedPair{"loop",
                    {"for (uint i = 0; i < 7; i++) out[id]++;"},
                    {"for (uint i = 0; i < n; i++) out[id]++;"},
                    {"for (uint j = 1; j < n; j++) out[id] += j;" + kMore}},
        PlantedPair{"switch",
                    {"switch (n) { default: out[id] = 1; }"},
                    {"switch (n - 8) { case 1: out[id] = 1; }", "", 2},
                    {"switch (n & 1) { case 0: break; case 1: out[id] = 5; }" + kMore, "", 2}},
        PlantedPair{"helper",
                    {"out[id] = f(n);", "int f(int a) { return a; }"},
                    {"out[id] = f(n, n);", "uint f(uint a, uint b) { return a + b; }"},
                    {"out[id] = g(n, 2);" + kMore, "uint g(uint a, uint b) { return a * b; }"}}),
    [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace clhunt::diagnosis
