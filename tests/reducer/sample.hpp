// Cases for tests, from the text of a kernel.
#pragma once

#include <string>

#include "oracle/oracle.hpp"
#include "testcase/case_text.hpp"
#include "testcase/tokens.hpp"

namespace clhunt::reducer {

inline syntax::Frontend& shared_frontend() {
  static syntax::Frontend frontend;
  return frontend;
}

inline KernelRun completed(const std::string& text) {
  const KernelRun test = testcase::parse_case(text).run();
  const syntax::Parsed parsed =
      shared_frontend().parse(test.source, test.options, generic_capabilities());
  if (!parsed.tree) throw std::runtime_error(parsed.error.message);
  return oracle::infer_case(*parsed.tree, test).test;
}

// `body` sees an output `o` and an argument `n` of 3.
inline KernelRun kernel_with(const std::string& body, const std::string& above = "") {
  return completed(
      "// @clhunt 1\n// @kernel k\n// @global 1\n// @local 1\n// @arg o int[8] 0\n// @arg n int "
      "3\n" +
      above + "kernel void k(global int* o, int n) {\n" + body + "\n}\n");
}

// The tokens without blanks, to compare code whatever its layout.
inline std::string squeezed(std::string_view source) {
  std::string text;
  for (const testcase::Token& token : testcase::tokenize(source)) text += token.text;
  return text;
}

inline bool has_code(const KernelRun& test, std::string_view code) {
  return squeezed(test.source).find(squeezed(code)) != std::string::npos;
}

inline oracle::Judgement judged(const KernelRun& test) {
  return oracle::judge(shared_frontend(), test, generic_capabilities());
}

}  // namespace clhunt::reducer
