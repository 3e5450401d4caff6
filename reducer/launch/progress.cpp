#include "reducer/launch/progress.hpp"

#include "testcase/case_text.hpp"

namespace clhunt::reducer {
namespace {

constexpr uint64_t kStepsBeyondTheBest = 2'000'000;

uint64_t steps_allowed_after(const oracle::Judgement& best) {
  return kStepsBeyondTheBest + (best.problem == oracle::Problem::StepLimit ? 0 : 2 * best.steps);
}

}  // namespace

Progress::Progress(const Case& input, const Predicate& still_fails, const Options& options)
    : still_fails_(still_fails),
      options_(options),
      judge_(options.capabilities),
      result_{.steps = {input}} {
  KernelRun& test = result_.steps.front().run();
  test.got.clear();
  best_ = judge_.judge(test, std::array{size_t{0}});
  if (best_.judgement.problem == oracle::Problem::StepLimit)
    judge_.step_limit = kStepsBeyondTheBest;
}

bool Progress::is_valid(const oracle::Judgement& candidate, Relation relation) const {
  using enum oracle::Verdict;
  const oracle::Verdict before = best_.judgement.verdict;
  if (candidate.verdict == Defined) return true;
  if (candidate.verdict == Undefined) return before == Undefined && !options_.must_be_defined;
  return relation == Relation::Part || (before != Defined && !options_.must_be_defined);
}

bool Progress::offer(Judged candidate, Relation relation) {
  if (stopped() || !is_valid(candidate.judgement, relation)) return false;
  if (candidate.test == best_case().run()) {
    best_ = std::move(candidate);
    return true;
  }
  const size_t hash = std::hash<std::string>{}(testcase::format_digest(candidate.test));
  if (passed_.contains(hash)) return false;
  // Its recorded outcomes are not those of a changed case.
  Case whole = {
      .body = candidate.test, .notes = best_case().notes, .preamble = best_case().preamble};
  ++result_.queries;
  if (!still_fails_(whole)) {
    passed_.insert(hash);
    return false;
  }
  best_ = std::move(candidate);
  result_.steps.push_back(std::move(whole));
  if (options_.on_best) options_.on_best(best_case());
  return true;
}

bool Progress::offer(KernelRun candidate, Relation relation) {
  return !stopped() && offer(judge_.judge(std::move(candidate)), relation);
}

void Progress::add(const Reduction& search) {
  result_.steps.insert(result_.steps.end(), search.steps.begin() + 1, search.steps.end());
  result_.queries += search.queries;
  if (stopped()) return;
  best_ = judge_.judge(best_case().run());
  judge_.step_limit = steps_allowed_after(best_.judgement);
}

Reduction Progress::finish() {
  result_.finished = !stopped();
  return std::move(result_);
}

}  // namespace clhunt::reducer
