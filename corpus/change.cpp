#include "corpus/change.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/signature.hpp"
#include "testcase/enum_names.hpp"

namespace clhunt::corpus {
namespace {

constexpr EnumNames<Change, 9> kChangeNames{{"still-passes", "still-fails", "fixed", "newly-fails",
                                             "fails-differently", "unsupported", "invalid",
                                             "not-recorded", "unchecked"}};

// An error that the application is told of, then a silent one, then one that takes it down.
int gravity(Outcome outcome) {
  if (!is_failure(outcome)) return 0;
  if (outcome == Outcome::BuildError || outcome == Outcome::ApiError) return 1;
  return outcome == Outcome::WrongResult ? 2 : 3;
}

std::string with_signature(const RecordedOutcome& recorded) {
  if (recorded.signature.empty()) return std::string(name_of(recorded.outcome));
  if (recorded.signature.starts_with(name_of(recorded.outcome))) return recorded.signature;
  return fmt::format("{} ({})", name_of(recorded.outcome), recorded.signature);
}

// A bare `pass` may stand for a case that never had anything to compare.
bool has_lost_its_check(const Comparison& comparison) {
  const std::optional<RecordedOutcome>& before = comparison.before;
  if (comparison.now.outcome != Outcome::Unchecked || !before) return false;
  return before->compared || before->outcome == Outcome::WrongResult ||
         (comparison.states_output && before->outcome != Outcome::Unchecked);
}

}  // namespace

std::string_view name_of(Change change) { return kChangeNames.name(change); }

Change Comparison::change() const {
  if (now.outcome == Outcome::Unsupported) return Change::Unsupported;
  if (now.outcome == Outcome::Invalid) return Change::Invalid;
  if (!before) return Change::NotRecorded;
  const bool failed = is_failure(before->outcome);
  if (now.outcome == Outcome::Unchecked)
    return failed && !has_lost_its_check(*this) ? Change::Fixed : Change::Unchecked;
  if (now.outcome == Outcome::Pass) return failed ? Change::Fixed : Change::StillPasses;
  if (!failed) return Change::NewlyFails;
  const bool same_signature =
      before->signature.empty() || runner::covers(before->signature, now.signature);
  return before->outcome == now.outcome && same_signature ? Change::StillFails
                                                          : Change::FailsDifferently;
}

bool Comparison::is_worse() const {
  if (!before) return is_failure(now.outcome);
  if (now.outcome == Outcome::Unsupported || now.outcome == Outcome::Invalid)
    return ran_to_end(before->outcome);
  return has_lost_its_check(*this) || gravity(now.outcome) > gravity(before->outcome);
}

std::string Comparison::describe() const {
  const Change kind = change();
  std::string text(name_of(kind));
  std::ranges::replace(text, '-', ' ');
  if (is_failure(now.outcome) || kind == Change::NotRecorded) text += ": " + with_signature(now);
  if (before && (kind == Change::Fixed || kind == Change::FailsDifferently || is_worse())) {
    text += fmt::format(", was {} on {}", with_signature(*before), label_of(*before));
  }
  return text;
}

}  // namespace clhunt::corpus
