#include "diagnosis/experiments/inquiry.hpp"

#include "diagnosis/experiments/guilty_pass.hpp"
#include "diagnosis/experiments/variants.hpp"
#include "testcase/options.hpp"

namespace clhunt::diagnosis {
namespace {

// Each step of a bisection would take too many runs.
constexpr double kLeastRateForABisection = 0.5;

// No pass that can be skipped is to blame for what fails without optimisation too.
bool may_be_due_to_a_pass(const Inquiry& inquiry) {
  const Experiment unoptimised{Experiment::Kind::Option, std::string(testcase::kOptimiserOff)};
  const Case& test = inquiry.subject.test;
  return test.is_kernel() && test.earlier.empty() && inquiry.rate >= kLeastRateForABisection &&
         inquiry.evidence.answer_to(unoptimised) != Answer::Fails;
}

std::optional<Observed> find_guilty_pass(Inquiry& inquiry) {
  const std::optional<Bisection>& recipe = inquiry.lab.switches().bisection;
  if (!recipe || !may_be_due_to_a_pass(inquiry)) return std::nullopt;
  std::optional<std::string> suspect =
      bisect_passes(inquiry.lab, *recipe, inquiry.subject, inquiry.evidence.result, inquiry.rate);
  if (!suspect) return std::nullopt;
  const Experiment disabled{Experiment::Kind::Pass, recipe->without(*suspect)};
  if (inquiry.ask(disabled) != Answer::Cures) return std::nullopt;
  inquiry.evidence.pass = std::move(suspect);
  return Observed{disabled, Answer::Cures};
}

}  // namespace

Answer Inquiry::ask(const Experiment& experiment) {
  if (const std::optional<Answer> answer = evidence.answer_to(experiment)) return *answer;
  const Answer answer = lab.ask(subject, evidence.result, experiment, rate);
  evidence.answers.push_back({experiment, answer});
  return answer;
}

void Inquiry::ask_settings() {
  for (const Experiment& setting : lab.settings()) ask(setting);
}

void Inquiry::ask_everything() {
  if (evidence.is_complete) return;
  Answers in_order;
  for (const Experiment& setting : lab.settings()) in_order.push_back({setting, ask(setting)});
  for (const Experiment& change : changes_of(lab.frontend(), subject, lab.target()))
    in_order.push_back({change, ask(change)});
  if (std::optional<Observed> pass = find_guilty_pass(*this)) in_order.push_back(std::move(*pass));
  evidence.answers = std::move(in_order);
  evidence.is_complete = true;
}

Likeness Inquiry::compare_with(const Evidence& known) {
  while (true) {
    const std::variant<Likeness, Experiment> next = compare(known, evidence);
    if (const auto* likeness = std::get_if<Likeness>(&next)) return *likeness;
    ask(std::get<Experiment>(next));
  }
}

}  // namespace clhunt::diagnosis
