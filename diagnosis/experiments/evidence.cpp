#include "diagnosis/experiments/evidence.hpp"

#include <algorithm>

#include "runner/signature.hpp"

namespace clhunt::diagnosis {
namespace {

using Comparison = std::variant<Likeness, Experiment>;

int breadth_of(const Experiment& experiment) {
  using enum Experiment::Kind;
  if (!experiment.builtin.empty()) return 0;
  switch (experiment.kind) {
    case Pass: return 1;
    case Switch: return 2;
    case Rewrite: return 3;
    case Plainer: return 4;
    case Option: break;
  }
  return 5;
}

// The answers that make up a failure's identity, its cures first. A rewrite that is broader than
// one that cures says little, and often cures by accident, unless both aim at one built-in.
std::vector<const Observed*> telling_answers(const Evidence& known) {
  std::vector<const Observed*> telling;
  const Experiment* cure = nullptr;
  for (const Observed& seen : known.answers) {
    const Experiment& experiment = seen.experiment;
    if (seen.answer > Answer::Fails) continue;
    if (experiment.kind == Experiment::Kind::Rewrite) {
      // Until it is complete, its rewrites were chosen for other failures' sake.
      if (!known.is_complete) continue;
      if (cure != nullptr && (cure->builtin.empty() || cure->builtin != experiment.builtin))
        continue;
      if (cure == nullptr && seen.answer == Answer::Cures) cure = &experiment;
    }
    telling.push_back(&seen);
  }
  std::ranges::stable_sort(telling, {}, [](const Observed* seen) {
    return std::pair(seen->answer, breadth_of(seen->experiment));
  });
  return telling;
}

// Types have code of their own, but a special value is mostly overlooked for all of them at once.
bool are_one_call(const Evidence& a, const Evidence& b) {
  if (a.call.empty()) return false;
  if (a.severity != Severity::Minor || b.severity != Severity::Minor) return a.call == b.call;
  return a.call.substr(0, a.call.find(' ')) == b.call.substr(0, b.call.find(' '));
}

Comparison compare_answers(const Evidence& known, const Evidence& other) {
  const bool is_same_call = are_one_call(known, other);
  // A long kernel may hold several bugs, so its cures prove nothing.
  const Experiment* proof = known.is_complete ? known.narrowest_cure() : nullptr;
  // Of one call, only a cure that aims at that call says anything about other code.
  if (!known.call.empty() && !is_same_call && (proof == nullptr || proof->builtin.empty()))
    return Likeness::Different;

  const Experiment* missing = nullptr;
  for (const Observed* seen : telling_answers(known)) {
    const std::optional<Answer> answer = other.answer_to(seen->experiment);
    if (!answer) {
      if (missing == nullptr) missing = &seen->experiment;
    } else if (*answer == Answer::Silent ||
               (*answer == Answer::Absent && !seen->experiment.builtin.empty())) {
      if (&seen->experiment == proof && !is_same_call) return Likeness::Different;
    } else if ((*answer == Answer::Cures) != (seen->answer == Answer::Cures)) {
      return Likeness::Different;
    }
  }
  if (!is_same_call && proof == nullptr) return Likeness::Unproven;
  if (missing != nullptr) return *missing;
  return Likeness::Same;
}

}  // namespace

std::optional<Answer> Evidence::answer_to(const Experiment& experiment) const {
  const auto seen = std::ranges::find(answers, experiment, &Observed::experiment);
  if (seen != answers.end()) return seen->answer;
  return is_complete ? std::optional(Answer::Absent) : std::nullopt;
}

std::vector<std::string> Evidence::cures() const {
  std::vector<std::string> names;
  for (const Observed& seen : answers) {
    if (seen.answer == Answer::Cures) names.push_back(seen.experiment.name);
  }
  return names;
}

const Experiment* Evidence::narrowest_cure() const {
  const std::vector<const Observed*> telling = telling_answers(*this);
  const bool has_cure = !telling.empty() && telling.front()->answer == Answer::Cures;
  return has_cure ? &telling.front()->experiment : nullptr;
}

bool shows_same_symptom(const runner::Result& a, const runner::Result& b) {
  return runner::same_failure(a, b) || runner::is_same_complaint(a, b) ||
         (is_failure(a.outcome) && is_failure(b.outcome) && !a.signature_tells_cause &&
          !b.signature_tells_cause && is_miscompile(a) && is_miscompile(b));
}

bool is_evidently_same(const Evidence& a, const Evidence& b) {
  return shows_same_symptom(a.result, b.result) &&
         (a.result.signature_tells_cause || a.fingerprint == b.fingerprint);
}

Comparison compare(const Evidence& known, const Evidence& other) {
  if (is_evidently_same(known, other)) return Likeness::Same;
  if (!shows_same_symptom(known.result, other.result)) return Likeness::Different;
  // In a long kernel a minor deviation can grow into anything, so only small cases have a say.
  const bool are_small =
      (known.is_complete || !known.call.empty()) && (other.is_complete || !other.call.empty());
  if (are_small && known.severity != other.severity) return Likeness::Different;
  Comparison forward = compare_answers(known, other);
  if (!known.is_complete || !other.is_complete || forward == Comparison(Likeness::Different))
    return forward;
  Comparison backward = compare_answers(other, known);
  return backward == Comparison(Likeness::Same) ? forward : backward;
}

Likeness likeness_so_far(const Evidence& known, const Evidence& other) {
  const Comparison comparison = compare(known, other);
  if (const auto* likeness = std::get_if<Likeness>(&comparison)) return *likeness;
  return are_one_call(known, other) ? Likeness::Same : Likeness::Unproven;
}

}  // namespace clhunt::diagnosis
