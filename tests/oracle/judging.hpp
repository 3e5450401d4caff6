// Judges kernels that the tests give as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "oracle/oracle.hpp"

namespace clhunt::oracle::testing {

syntax::Frontend& shared_frontend();

// Parses and completes a whole case. Throws std::runtime_error if Clang rejects it.
KernelRun completed(std::string_view text, const Capabilities& device = generic_capabilities());
Judgement judge_text(std::string_view text, const Limits& limits = {});

// As `check` does: with all flaws, and without blame for what was guessed.
Judgement checked(std::string_view text, const Capabilities& device = generic_capabilities());

// The body of `kernel void k(global int* out, global const int* in)`, where `out` is 8 zeros and
// `in` counts from 0 to 7.
struct Snippet {
  std::string_view body;
  std::string_view before = "";  // declarations at file scope
  std::string_view header = "";  // replaces the launch of one work-item
};

// Two groups of two, or of four.
inline constexpr std::string_view kFourItems = "// @global 4\n// @local 2\n";
inline constexpr std::string_view kEightItems = "// @global 8\n// @local 4\n";
inline constexpr std::string_view kVersion2 = "// @options -cl-std=CL2.0\n// @global 1\n";
inline constexpr std::string_view kEightItemsVersion2 =
    "// @options -cl-std=CL2.0\n// @global 8\n// @local 4\n";

std::string text_of(const Snippet& snippet);

// The first expectation as the header would spell it, without trailing zeros; or else the problem
// and its reason.
std::string output_of(std::string_view text);

struct Example {
  Snippet snippet;
  std::string_view output;
};
void expect_outputs(const std::vector<Example>& examples);

}  // namespace clhunt::oracle::testing
