#include "diagnosis/witnesses.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace clhunt::diagnosis {
namespace {

constexpr std::string_view kTestimony = " (SPIR-V: ";

bool has_same_wrong_values(const runner::Result& a, const runner::Result& b) {
  const auto is_same = [](const runner::Mismatch& one, const runner::Mismatch& other) {
    return one.place == other.place && one.actual == other.actual;
  };
  return a.mismatch_count == b.mismatch_count &&
         std::ranges::equal(a.mismatches, b.mismatches, is_same);
}

}  // namespace

Witnesses::Witnesses(runner::Target target, std::span<const runner::Target> named,
                     runner::Limits limits)
    : target_(std::move(target)), limits_(limits) {
  for (const runner::Target& witness : named) summon(witness);
}

// Two versions of a driver, or two of its devices, share too much to bear each other out.
void Witnesses::summon(runner::Target witness) {
  const std::string& platform = witness.device.platform;
  const auto is_kin = [&](const runner::Runner& other) {
    return other.target().device.platform == platform;
  };
  if (target_.producer.empty() || !witness.runs_kernels() || !witness.takes_modules() ||
      platform == target_.device.platform || std::ranges::any_of(runners_, is_kin))
    return;
  witness.producer = target_.producer;
  runners_.emplace_back(std::move(witness), limits_);
}

void Witnesses::weigh(const Case& test, runner::Result& result) {
  if (target_.producer.empty() || result.outcome != Outcome::WrongResult ||
      result.title.find(kTestimony) != std::string::npos)
    return;
  result.title += kTestimony;
  runner::Target from_source = target_;
  from_source.producer.clear();
  if (has_same_wrong_values(result, runner::Runner(from_source, limits_).run(test))) {
    result.title += "the driver gives these values from the source too)";
    return;
  }
  if (!std::exchange(has_sought_installed_, true)) {
    for (runner::Target& installed : runner::installed_devices({}).targets) {
      if (installed.runs_on_processor()) summon(std::move(installed));
    }
  }

  std::vector<std::string> agree;
  std::vector<std::string> disagree;
  for (runner::Runner& witness : runners_) {
    const runner::Result theirs = witness.run(test);
    if (theirs.outcome != Outcome::Pass && theirs.outcome != Outcome::WrongResult) continue;
    (has_same_wrong_values(result, theirs) ? agree : disagree)
        .push_back(witness.target().driver + ' ' + witness.target().version);
  }
  if (!disagree.empty()) {
    result.title += fmt::format("the same module does not give these values on {})",
                                fmt::join(disagree, " or "));
  } else if (agree.empty()) {
    result.title += "no other driver at hand runs the module, so the producer may be at fault)";
  } else {
    result.title += fmt::format("the producer's, since the same module gives these values on {})",
                                fmt::join(agree, " and "));
    result.culprit = runner::Culprit::Producer;
  }
}

}  // namespace clhunt::diagnosis
