// The words for how a test ended.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace clhunt {

enum class Outcome : uint8_t {
  Pass,
  Crash,
  Hang,
  WrongResult,
  BuildError,
  ApiError,
  MemoryError,
  OutOfMemory,
  Unsupported,  // the device lacks a feature, or the case exceeds one of its limits
  Invalid,      // the case is at fault
  Unchecked,    // it ran to the end, and nothing that it wrote or printed could be compared
  Differs,      // the oracle cannot judge, and a second opinion gives other values
};

enum class Phase : uint8_t { Init, Build, Launch, Read, Release };

// True where the case ran and nothing was seen to go wrong.
constexpr bool ran_to_end(Outcome outcome) {
  return outcome == Outcome::Pass || outcome == Outcome::Unchecked;
}

// True where the driver is at fault.
constexpr bool is_failure(Outcome outcome) {
  return !ran_to_end(outcome) && outcome != Outcome::Unsupported && outcome != Outcome::Invalid;
}

std::string_view name_of(Outcome outcome);
std::string_view name_of(Phase phase);
std::optional<Outcome> parse_outcome(std::string_view name);
std::optional<Phase> parse_phase(std::string_view name);

}  // namespace clhunt
