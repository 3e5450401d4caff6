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
  Unsupported,  // the device lacks a feature
  Invalid,      // the case is at fault
};

enum class Phase : uint8_t { Init, Build, Launch, Read, Release };

// True where the driver is at fault.
constexpr bool is_failure(Outcome outcome) {
  return outcome != Outcome::Pass && outcome != Outcome::Unsupported && outcome != Outcome::Invalid;
}

std::string_view name_of(Outcome outcome);
std::string_view name_of(Phase phase);
std::optional<Outcome> parse_outcome(std::string_view name);
std::optional<Phase> parse_phase(std::string_view name);

}  // namespace clhunt
