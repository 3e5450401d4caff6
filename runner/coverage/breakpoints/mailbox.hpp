// What a Meter and the supervisors of its workers share. It is a file, and a worker whose
// environment names one gets breakpoints.
#pragma once

#include <array>
#include <atomic>
#include <climits>
#include <cstdint>
#include <string>
#include <string_view>

namespace clhunt::runner::coverage {

inline constexpr std::string_view kMailboxSetting = "CLHUNT_COVERAGE_MAILBOX=";

// All zeros at first.
struct Mailbox {
  struct Text {
    void set(std::string_view text) { bytes.at(text.copy(bytes.data(), bytes.size() - 1)) = '\0'; }
    std::string get() const { return bytes.data(); }
    std::array<char, PATH_MAX> bytes;
  };

  // From the meter.
  Text map;
  Text cache;

  // From the supervisors.
  std::atomic<uint64_t> workers;
  std::atomic<uint64_t> libraries;
  std::atomic<uint64_t> sweeps;
  std::atomic<uint64_t> traps;
  std::atomic<uint64_t> new_blocks;
  Text obstacle;  // why the counts cannot be trusted
};

}  // namespace clhunt::runner::coverage
