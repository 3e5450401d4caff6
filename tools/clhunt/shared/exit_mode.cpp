#include "tools/clhunt/shared/exit_mode.hpp"

#include <algorithm>

#include "runner/signature.hpp"
#include "testcase/enum_names.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::tools {

ExitMode parse_exit_mode(const std::string& name) {
  constexpr EnumNames<ExitMode, 3> kNames{{"normal", "bisect", "interesting"}};
  if (const std::optional<ExitMode> mode = kNames.parse(name)) return *mode;
  throw InputError("--exit-mode takes normal, bisect or interesting, not '" + name + "'");
}

Exit exit_status(ExitMode mode, const WantedFailure& wanted,
                 std::span<const runner::Result> results) {
  const bool seen = std::ranges::any_of(results, [&](const runner::Result& result) {
    // A driver that cannot even start says nothing about the bug.
    return is_failure(result.outcome) &&
           (mode == ExitMode::Normal || result.phase != Phase::Init) &&
           wanted.outcome.value_or(result.outcome) == result.outcome &&
           runner::covers(wanted.signature.value_or(result.signature), result.signature);
  });
  if (mode == ExitMode::Interesting) return seen ? Exit::Done : Exit::Failure;
  if (seen) return Exit::Failure;
  const auto count = [&](Outcome outcome) {
    return static_cast<size_t>(std::ranges::count(results, outcome, &runner::Result::outcome));
  };
  if (mode == ExitMode::Bisect) {
    return count(Outcome::Pass) + count(Outcome::Unchecked) == results.size() ? Exit::Done
                                                                              : Exit::BisectSkip;
  }
  if (count(Outcome::Invalid) != 0) return Exit::BadInput;
  return count(Outcome::Unchecked) != 0 || count(Outcome::Unsupported) == results.size()
             ? Exit::NothingToDo
             : Exit::Done;
}

}  // namespace clhunt::tools
