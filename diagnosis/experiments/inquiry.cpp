#include "diagnosis/experiments/inquiry.hpp"

#include "diagnosis/experiments/variants.hpp"

namespace clhunt::diagnosis {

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
