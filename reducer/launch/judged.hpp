// A case with what the oracle says of it, and of the bytes that it uses.
#pragma once

#include "oracle/oracle.hpp"

namespace clhunt::reducer {

struct Judged {
  KernelRun test;  // with its arguments in the parameters' order, and the oracle's expectations
  oracle::Judgement judgement;

  // Whether every byte that the launch uses is known.
  bool has_footprints() const {
    return judgement.has_output && !judgement.sample &&
           judgement.footprints.size() == test.arguments.size();
  }
};

// Parses a source once, however many launches and data it is judged with.
class CaseJudge {
 public:
  explicit CaseJudge(const Capabilities& device) : device_(device) {}

  // `groups` as in oracle::Limits.
  Judged judge(KernelRun test, std::span<const size_t> groups = {});
  // Null unless the source parses and has the case's kernel. It lasts until the next call.
  const syntax::Tree* tree_of(const KernelRun& test);

  // Changed data can leave a loop without its end. This bounds the time to find that out.
  uint64_t step_limit = 100'000'000;

 private:
  const Capabilities& device_;
  syntax::Frontend frontend_;
  std::optional<std::pair<std::string, std::string>> parsed_text_;  // the source and the options
  syntax::Parsed parsed_;
};

}  // namespace clhunt::reducer
