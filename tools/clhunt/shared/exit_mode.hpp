// How `run` turns results into an exit status, for the tools that call it as a test.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "runner/result.hpp"
#include "tools/clhunt/shared/command_line.hpp"

namespace clhunt::tools {

enum class ExitMode : uint8_t { Normal, Bisect, Interesting };

// The failure that a bisection or a reducer is after. Without either field, any failure.
struct WantedFailure {
  std::optional<Outcome> outcome;
  std::optional<std::string> signature;
};

// Throws InputError.
ExitMode parse_exit_mode(const std::string& name);

Exit exit_status(ExitMode mode, const WantedFailure& wanted,
                 std::span<const runner::Result> results);

}  // namespace clhunt::tools
