#include "tests/oracle/judging.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "testcase/case_text.hpp"

namespace clhunt::oracle::testing {
namespace {

syntax::Tree tree_of(const KernelRun& test, const Capabilities& device) {
  syntax::Parsed parsed = shared_frontend().parse(test.source, test.options, device);
  if (!parsed.tree) throw std::runtime_error(parsed.error.message + " in\n" + test.source);
  return std::move(*parsed.tree);
}

// Open lanes are `?`, and ranges `low..high`.
std::string spell(Scalar scalar, const Allowed& lane) {
  const auto number = [&](uint64_t bits) {
    return is_floating(scalar) ? fmt::format("{}", decode_float(scalar, bits))
                               : fmt::format("{}", sign_extend(scalar, bits));
  };
  if (lane.kind == Allowed::Kind::Anything) return "?";
  return lane.is_exact() ? number(lane.low) : number(lane.low) + ".." + number(lane.high);
}

}  // namespace

syntax::Frontend& shared_frontend() {
  static syntax::Frontend frontend;
  return frontend;
}

KernelRun completed(std::string_view text, const Capabilities& device) {
  const KernelRun test = testcase::parse_case(text).run();
  return infer_case(tree_of(test, device), test, device).test;
}

Judgement judge_text(std::string_view text, const Limits& limits) {
  const KernelRun test = testcase::parse_case(text).run();
  const syntax::Tree tree = tree_of(test, generic_capabilities());
  return judge(tree, infer_case(tree, test).test, generic_capabilities(), limits);
}

Judgement checked(std::string_view text, const Capabilities& device) {
  const KernelRun test = testcase::parse_case(text).run();
  const syntax::Tree tree = tree_of(test, device);
  return judge(tree, infer_case(tree, test, device), device);
}

std::string text_of(const Snippet& snippet) {
  return fmt::format(
      "// @clhunt 1\n// @kernel k\n{}// @arg out int[8] 0\n// @arg in int[8] 0 1 2 3 4 5 6 7\n"
      "#define ID get_global_id(0)\n#define LID get_local_id(0)\n{}\n"
      "kernel void k(global int* out, global const int* in) {{\n{}\n}}\n",
      snippet.header.empty() ? "// @global 1\n" : snippet.header, snippet.before, snippet.body);
}

std::string output_of(std::string_view text) {
  const KernelRun test = completed(text);
  const Judgement judgement = judge(shared_frontend(), test, generic_capabilities());
  if (judgement.verdict != Verdict::Defined) {
    return fmt::format("{}: {}", name_of(judgement.problem), judgement.reason);
  }
  const Expectation& first = judgement.expectations.at(0);
  const Scalar scalar = memory_of(*find_argument(test, first.name))->type.scalar;
  std::string output;
  for (const Allowed& lane : first.lanes) output += " " + spell(scalar, lane);
  while (output.size() > 2 && output.ends_with(" 0")) output.resize(output.size() - 2);
  return output.substr(1);
}

void expect_outputs(const std::vector<Example>& examples) {
  for (const Example& example : examples) {
    const std::string text = text_of(example.snippet);
    EXPECT_EQ(output_of(text), example.output) << example.snippet.body;
    // Tracing compiles to other instructions, and must come to the same answer.
    EXPECT_EQ(judge_text(text, {.trace = true}).expectations, judge_text(text).expectations)
        << example.snippet.body;
  }
}

}  // namespace clhunt::oracle::testing
