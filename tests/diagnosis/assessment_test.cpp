#include "diagnosis/experiments/assessment.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "diagnosis/examine.hpp"
#include "diagnosis/experiments/notes.hpp"
#include "runner/comparison.hpp"
#include "testcase/case_text.hpp"
#include "testcase/lane_text.hpp"
#include "testcase/words.hpp"

namespace clhunt::diagnosis {
namespace {

class Assessment : public testing::Test {
 protected:
  // Each of `buffers` is "float4[2] in 1 2 3"; the first is the output.
  Case kernel(const std::string& body, const std::vector<std::string>& buffers, int items = 1) {
    std::string header = fmt::format("// @global {0}\n// @local {0}\n", items);
    std::vector<std::string> parameters;
    for (std::string_view buffer : buffers) {
      const std::string_view type = testcase::take_word(buffer);
      const std::string_view name = testcase::take_word(buffer);
      header += fmt::format("// @arg {} {} {}\n", name, type, buffer);
      parameters.push_back(fmt::format("global {}* {}", type.substr(0, type.find('[')), name));
    }
    const std::string source = fmt::format(
        "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nkernel void k({}) {{\n"
        "size_t i = get_global_id(0);\n{}\n}}\n",
        testcase::join_words(parameters, ", "), body);
    const Prepared prepared = prepare(frontend_, testcase::parse_case(header + source), device_);
    EXPECT_EQ(prepared.judgement.verdict, oracle::Verdict::Defined) << prepared.judgement.reason;
    return prepared.test;
  }

  // As if a driver had left these values, repeated, in the output.
  static runner::Result giving(const Case& test, std::string_view values) {
    Elements output = *memory_of(test.run().arguments.front());
    output.lanes = {};
    for (const std::string_view word : testcase::split_words(values))
      output.lanes.push_back(testcase::parse_lane(output.type.scalar, word));
    std::vector<runner::Aftermath> memory(test.run().arguments.size());
    memory.front().changed = output;
    runner::Result result;
    runner::compare_output(test.run(), testcase::bind_arguments(test.run()), memory, "", result);
    EXPECT_EQ(result.outcome, Outcome::WrongResult) << test.source();
    return result;
  }

  Evidence assessed(const Case& test, const runner::Result& result) {
    return assess(frontend_, test, result, device_);
  }
  Evidence assessed(const Case& test, std::string_view values) {
    return assessed(test, giving(test, values));
  }
  bool is_minor(const Case& test, std::string_view values) {
    return assessed(test, values).severity == Severity::Minor;
  }
  std::string title(const Case& test, std::string_view values) {
    return assessed(test, values).result.title;
  }
  std::string call(const std::string& body, const std::string& type = "int") {
    const Case test = kernel(body, {type + "[4] out 0", type + "[4] in 1"});
    return assessed(test, runner::Result{.outcome = Outcome::Crash}).call;
  }

 private:
  syntax::Frontend frontend_;
  Capabilities device_ = generic_capabilities();
};

TEST_F(Assessment, OneCallHasOneKeyForAllWidthsAndSigns) {
  const std::string body = "out[i] = mad_sat(in[i], in[i % 3 + 1], in[i]);";
  EXPECT_EQ(call(body, "long"), "mad_sat on long");
  EXPECT_EQ(call(body, "ulong4"), "mad_sat on long");
  EXPECT_EQ(call(body, "uchar16"), "mad_sat on int");
  EXPECT_EQ(call("out[i] = cos(in[i]);", "half2"), "cos on half");
  EXPECT_EQ(call("out[i] = convert_int_sat_rte(as_float(in[i]));"), "convert_sat from float");
  EXPECT_EQ(call("out[i] = as_int((float)in[i]);"), "convert from int to float");
  EXPECT_EQ(call("out[i] = in[i] * 0.0f;", "float4"), "* on float");
  EXPECT_EQ(call("out[i] = in[i] % select(in[1], 1, in[1] == 0);"), "% on int");
  EXPECT_EQ(call("vstore2(rotate(vload2(0, in), min(in[2], 3) + (int2)1), i, out);"),
            "rotate on int");
}

TEST_F(Assessment, AnythingMoreIsNoSingleCall) {
  for (const char* body : {
           "out[i] = in[i] + 1;",
           "out[i] = hadd(mul_hi(in[0], 3), 1);",
           "out[i] = mul_hi(in[0], 3) % 5;",
           "if (in[0]) out[i] = hadd(in[0], 1);",
           "for (int j = 0; j < 2; j++) out[j] = hadd(in[0], 1);",
           "barrier(CLK_LOCAL_MEM_FENCE); out[i] = in[0];",
           "int a[2] = {1, 2}; out[i] = hadd(a[in[0]], 1);",
           "out[i] = min(in[0], 3) ^ in[1];",
       }) {
    EXPECT_EQ(call(body), "") << body;
  }
}

TEST_F(Assessment, TheSignOfAZeroIsMinorWhereTheSuiteComparesNumbers) {
  EXPECT_TRUE(
      is_minor(kernel("out[i] = sinpi(in[i]);", {"float[1] out 0", "float[1] in 1"}), "-0.0"));
  EXPECT_TRUE(is_minor(kernel("out[i] = -in[i];", {"float[1] out 0", "float[1] in 0"}), "0"));
  EXPECT_FALSE(is_minor(kernel("out[i] = in[i];", {"float[1] out 1", "float[1] in -0.0"}), "0"));
  EXPECT_FALSE(is_minor(kernel("out[i] = in[i];", {"float[1] out 1", "double[1] in -0.0"}), "0"));
}

TEST_F(Assessment, SoIsOneThatShowsAsAnInteger) {
  const std::vector<std::string> buffers = {"int[1] out 7", "float[1] in 1"};
  EXPECT_TRUE(is_minor(kernel("out[i] = as_int(sinpi(in[i]));", buffers), "-2147483648"));
  EXPECT_TRUE(is_minor(kernel("out[i] = signbit(sinpi(in[i]));", buffers), "1"));
  EXPECT_FALSE(is_minor(kernel("out[i] = signbit(in[i] + 1);", buffers), "1"));
  EXPECT_FALSE(is_minor(kernel("out[i] = (int)(in[i] - 1) << 31;", buffers), "-2147483648"));
}

TEST_F(Assessment, AZeroThatMayBeALostStoreIsSerious) {
  const std::string body = "if (in[0] == 0) out[i] = -in[i];";
  EXPECT_FALSE(is_minor(kernel(body, {"float[1] out 0", "float[1] in 0"}), "0"));
  EXPECT_TRUE(is_minor(kernel(body, {"float[1] out 5", "float[1] in 0"}), "0"));
}

TEST_F(Assessment, APrescribedValueMayBeMissedByTheFunctionsBound) {
  const Case tanh = kernel("*out = tanh(*in);", {"float[2] out 1", "float[1] in inf"});
  EXPECT_TRUE(is_minor(tanh, "0x1.fffff6p-1 1"));
  EXPECT_FALSE(is_minor(tanh, "0x1.fffff4p-1 1"));
  EXPECT_FALSE(is_minor(tanh, "nan 1"));
  EXPECT_FALSE(is_minor(tanh, "1 0x1.fffffep-1")) << "tanh did not write that lane";
  EXPECT_FALSE(
      is_minor(kernel("*out = floor(*in);", {"float[1] out 0", "float[1] in 1"}), "0x1.fffffep-1"));
}

TEST_F(Assessment, ANanArgumentIsMinorOnlyWhereTheSuiteLeavesItOut) {
  const std::vector<std::string> buffers = {"float2[2] out 0", "float2[2] in 2 2 2 nan"};
  const Case step = kernel("out[i] = step(1.0f, in[i]);", buffers, 2);
  EXPECT_TRUE(is_minor(step, "1 1 1 0"));
  EXPECT_FALSE(is_minor(step, "1 1 0 1"));
  const Case constants = kernel("*out = step(1.0f, (float2)(2, -NAN));", {"float2[1] out 0"});
  EXPECT_TRUE(is_minor(constants, "1 0"));
  EXPECT_FALSE(is_minor(constants, "0 1"));
  EXPECT_FALSE(is_minor(step, "1 0 1 1"));
  EXPECT_FALSE(is_minor(kernel("out[i] = fmax(in[i], 1.0f);", buffers, 2), "2 2 2 nan"));
}

TEST_F(Assessment, EveryWrongLaneCounts) {
  const Case test = kernel("out[i] = sinpi(in[i]);", {"float4[3] out 0", "float4[3] in 1"}, 3);
  EXPECT_TRUE(is_minor(test, "-0.0"));
  const Evidence one_is_far = assessed(test, "-0.0 -0.0 -0.0 -0.0 -0.0 -0.0 -0.0 -0.0 -0.0 -0.0 3");
  EXPECT_EQ(one_is_far.severity, Severity::Serious);
  EXPECT_EQ(one_is_far.result.title, "`sinpi` of float4 gives 3 for 1, not 0");

  runner::Result only_the_first = giving(test, "-0.0");
  only_the_first.outputs.clear();
  EXPECT_EQ(assessed(test, only_the_first).severity, Severity::Serious);
}

TEST_F(Assessment, ATitleGivesTheCallAndTheOperandsOfTheWrongLane) {
  EXPECT_EQ(title(kernel("*out = abs_diff((int2)(1, INT_MIN), 17);", {"uint2[1] out 0"}), "16 0"),
            "`abs_diff` of constants gives 0 for (INT_MIN, 17), not 0x80000011");
  EXPECT_THAT(title(kernel("out[i] = length(in[i]);", {"half[2] out 0", "half2[2] in 0 0 3 4"}, 2),
                    "0 inf"),
              testing::StartsWith("`length` of half2 gives inf for (3, 4), not 4.99"));
  EXPECT_EQ(
      title(kernel("int e; frexp(*in, &e); *out = e;", {"int[1] out 0", "double[1] in 0"}), "-9"),
      "`frexp` of double stores -9 for 0, not 0");
  EXPECT_EQ(title(kernel("*out = as_int(fabs(*in));", {"int[1] out 0", "float[1] in 1"}), "0"),
            "`fabs` of float gives 0 for 1, not 1");
}

TEST_F(Assessment, ATitleNeverGivesAnotherValueForTheCalls) {
  const std::vector<std::string> buffers = {"int[1] out 0", "int[1] in 4"};
  EXPECT_EQ(title(kernel("*out = hadd(*in, 2) + 1;", buffers), "0"),
            "wrong value with `hadd`: out[0] is 0, not 4");
  EXPECT_EQ(title(kernel("int a = hadd(*in, 2); a++; *out = a;", buffers), "0"),
            "wrong value with `hadd`: out[0] is 0, not 4");
}

TEST_F(Assessment, ATitleOfOtherCodeSaysWhatIsLeft) {
  const Case test =
      kernel("if (*in) barrier(CLK_LOCAL_MEM_FENCE); *out = 7;", {"int[1] out 0", "int[1] in 1"});
  const Evidence wrong = assessed(test, "0");
  EXPECT_EQ(wrong.result.title, "wrong value with a barrier in a branch: out[0] is 0, not 7");
  EXPECT_EQ(assessed(test, wrong.result).result.title, wrong.result.title);
  EXPECT_EQ(assessed(test, runner::Result{.outcome = Outcome::Hang, .title = "T"}).result.title,
            "hang with a barrier in a branch: T");
  EXPECT_EQ(assessed(test, runner::Result{.outcome = Outcome::Crash, .title = "T"}).result.title,
            "T");
}

TEST_F(Assessment, NotesAreReadBackWithoutRemarks) {
  Case test = kernel("*out = 7;", {"int[1] out 0"});
  Evidence evidence{.result = {.title = "T"}, .severity = Severity::Minor, .pass = "gvn"};
  const auto saved = [&] {
    note_evidence(test, evidence, Title::KeepPresent, "PoCL 7.1");
    std::vector<std::string> remarks;
    const Case read = testcase::parse_case(testcase::format_case(test), "case", &remarks);
    EXPECT_THAT(remarks, testing::IsEmpty());
    return noted_evidence(read);
  };
  for (const char* key : {"finding", "status", "mark"}) set_note(test, key, "known 12");
  EXPECT_EQ(saved().cures, std::nullopt);
  EXPECT_EQ(saved().severity, Severity::Minor);
  EXPECT_EQ(saved().pass, "gvn");

  evidence = {.result = {.title = "other"}, .is_complete = true};
  EXPECT_EQ(saved().cures, std::vector<std::string>());
  EXPECT_EQ(saved().pass, std::nullopt);
  EXPECT_EQ(find_note(test, "title"), "PoCL 7.1: T");

  const std::vector<std::string> cures = {"A=\"b\" \\ c", "none", "unroll loops"};
  for (const std::string& name : cures) evidence.answers.push_back({{.name = name}, Answer::Cures});
  EXPECT_EQ(saved().cures, cures);
}

}  // namespace
}  // namespace clhunt::diagnosis
