#include "corpus/change.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "corpus/enum_names.hpp"

namespace clhunt::corpus {
namespace {

constexpr EnumNames<Change, 8> kChangeNames{{"still-passes", "still-fails", "fixed", "newly-fails",
                                             "fails-differently", "unsupported", "invalid",
                                             "not-recorded"}};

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

}  // namespace

std::string_view name_of(Change change) { return kChangeNames.name(change); }

Change Comparison::change() const {
  if (now.outcome == Outcome::Unsupported) return Change::Unsupported;
  if (now.outcome == Outcome::Invalid) return Change::Invalid;
  if (!before) return Change::NotRecorded;
  const bool failed = is_failure(before->outcome);
  if (now.outcome == Outcome::Pass) return failed ? Change::Fixed : Change::StillPasses;
  if (!failed) return Change::NewlyFails;
  const bool same_signature = before->signature.empty() || before->signature == now.signature;
  return before->outcome == now.outcome && same_signature ? Change::StillFails
                                                          : Change::FailsDifferently;
}

bool Comparison::is_worse() const {
  return before && gravity(now.outcome) > gravity(before->outcome);
}

std::string Comparison::describe() const {
  const Change kind = change();
  std::string text(name_of(kind));
  std::ranges::replace(text, '-', ' ');
  if (is_failure(now.outcome) || kind == Change::NotRecorded) text += ": " + with_signature(now);
  if (kind == Change::Fixed || kind == Change::NewlyFails || kind == Change::FailsDifferently) {
    text += fmt::format(", was {} on {}", with_signature(*before), label_of(*before));
  }
  return text;
}

std::optional<RecordedOutcome> find_baseline(const Case& test, std::string_view driver,
                                             std::string_view version, std::string_view hardware) {
  std::optional<RecordedOutcome> best;
  for (const RecordedOutcome& recorded : test.recorded) {
    if (recorded.driver != driver) continue;
    if (!recorded.hardware.empty() && recorded.hardware != hardware) continue;
    const bool is_better = !best || (best->version == recorded.version ? !recorded.hardware.empty()
                                                                       : best->version != version);
    if (is_better) best = recorded;
  }
  return best;
}

RecordedOutcome as_stored(const Case& test, RecordedOutcome now, RecordScope scope) {
  const std::optional<RecordedOutcome> before =
      find_baseline(test, now.driver, now.version, now.hardware);
  const bool was_exception = before && !before->hardware.empty();
  const bool differs =
      before && (before->outcome != now.outcome || before->signature != now.signature);
  if (!was_exception && !(differs && scope == RecordScope::Hardware)) now.hardware.clear();
  return now;
}

std::string label_of(const RecordedOutcome& recorded) {
  const std::string driver = recorded.driver + ' ' + recorded.version;
  return recorded.hardware.empty() ? driver : fmt::format("{} ({})", driver, recorded.hardware);
}

}  // namespace clhunt::corpus
