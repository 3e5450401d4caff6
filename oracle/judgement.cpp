#include "oracle/judgement.hpp"

#include "testcase/enum_names.hpp"

namespace clhunt::oracle {

std::string_view name_of(Verdict verdict) {
  constexpr EnumNames<Verdict, 3> kNames = {{"defined", "undefined", "unknown"}};
  return kNames.name(verdict);
}

std::string_view name_of(Problem problem) {
  constexpr EnumNames<Problem, 24> kNames = {{"none",
                                              "does-not-build",
                                              "bad-launch",
                                              "out-of-bounds",
                                              "misaligned",
                                              "invalid-pointer",
                                              "read-only-write",
                                              "aliasing",
                                              "uninitialised",
                                              "signed-overflow",
                                              "unspecified-value",
                                              "bad-builtin-call",
                                              "unsequenced",
                                              "missing-return",
                                              "recursion",
                                              "data-race",
                                              "divergent-barrier",
                                              "broken-promise",
                                              "unsupported",
                                              "imprecise",
                                              "step-limit",
                                              "memory-limit",
                                              "frontend-failed",
                                              "no-launch"}};
  return kNames.name(problem);
}

Judgement judgement_of(Flaw flaw) {
  return {.verdict = verdict_of(flaw.problem),
          .problem = flaw.problem,
          .reason = flaw.reason,
          .line = flaw.line,
          .file = flaw.file,
          .work_item = flaw.work_item,
          .flaws = {std::move(flaw)}};
}

Judgement overruled(Judgement run, Flaw flaw) {
  Judgement judgement = judgement_of(std::move(flaw));
  judgement.steps = run.steps;
  judgement.total_steps = run.total_steps;
  judgement.stored = run.stored;
  judgement.bytes_reached = std::move(run.bytes_reached);
  judgement.footprints = std::move(run.footprints);
  judgement.trace = std::move(run.trace);
  return judgement;
}

ValueCounts count_values(const Judgement& judgement, const std::vector<Expectation>& expectations,
                         bool expects_text) {
  ValueCounts counts = {judgement.printf_calls, expects_text ? judgement.printf_calls : 0};
  for (size_t output = 0; output < judgement.written.size(); ++output) {
    const auto expected =
        std::ranges::find(expectations, judgement.expectations[output].name, &Expectation::name);
    for (const LaneRun& run : judgement.written[output]) {
      counts.written += run.count;
      if (expected == expectations.end() || expected->lanes.empty()) continue;
      for (size_t lane = run.first; lane < run.first + run.count; ++lane) {
        counts.compared += expected->lane(lane).kind == Allowed::Kind::Anything ? 0 : 1;
      }
    }
  }
  return counts;
}

}  // namespace clhunt::oracle
