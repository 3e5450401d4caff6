#include "tools/exit_mode.hpp"

#include <algorithm>

#include "corpus/enum_names.hpp"
#include "corpus/input_error.hpp"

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
           wanted.signature.value_or(result.signature) == result.signature;
  });
  if (mode == ExitMode::Interesting) return seen ? Exit::Done : Exit::Failure;
  if (seen) return Exit::Failure;
  const bool all_pass = std::ranges::all_of(
      results, [](const runner::Result& result) { return result.outcome == Outcome::Pass; });
  return mode == ExitMode::Bisect && !all_pass ? Exit::BisectSkip : Exit::Done;
}

}  // namespace clhunt::tools
