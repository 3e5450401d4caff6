#pragma once

#include <string>
#include <vector>

#include "testcase/enum_names.hpp"
#include "testcase/expectation.hpp"
#include "testcase/outcome.hpp"

namespace clhunt::runner {

// One lane that is not as expected.
struct Mismatch {
  std::string argument;
  size_t lane = 0;    // counted through the whole argument
  std::string place;  // "out[3].s1"
  std::string expected;
  std::string actual;
  // These three mean nothing for a printed line, whose `argument` is empty.
  uint64_t actual_bits = 0;
  Allowed allowed;
  Scalar scalar = Scalar::Int;
};

// How a run's output compares with the case's @got, bit for bit, but with all NaNs alike.
struct Replay {
  size_t compared = 0;
  size_t different = 0;
  std::optional<Mismatch> first;
};

// Where a worker was when it crashed or hung.
enum class Site : uint8_t {
  Unknown,
  KernelCode,  // what the driver made of the kernel
  Compiler,    // PoCL and Mesa generate code at launch, so the phase does not tell
  Driver,      // anywhere else in it
  Waiting,     // no thread ran
};

enum class Culprit : uint8_t { Driver, Producer };  // of --spirv
inline constexpr EnumNames<Culprit, 2> kCulpritNames{{"driver", "producer"}};

// How one case ended on one target.
struct Result {
  Outcome outcome = Outcome::Pass;
  Phase phase = Phase::Release;
  // Equal for two runs of one crash, whatever the address layout. A wrong result or a hang has no
  // stack that tells its cause, so there different bugs can share one. Empty unless it failed.
  std::string signature;
  bool signature_tells_cause = false;
  Site site = Site::Unknown;
  std::string title;
  std::string signal;               // "SIGSEGV", or empty
  std::vector<std::string> frames;  // of the faulting or hanging thread, innermost first
  std::string log;                  // the build log and the driver's last output
  std::string printed;  // what the kernel printed, as safe text; of a flood, the start and the end
  std::vector<Mismatch> mismatches;  // the first few, and the first of each further argument
  size_t mismatch_count = 0;
  double cpu_seconds = 0;
  bool fresh_worker = false;  // it ran alone, in a worker that had run only its earlier cases
  // With Limits::keeps_outputs, once a kernel has run to its end: each buffer and image, in the
  // order of the parameters. One that did not change shares its bytes with the case.
  std::vector<Output> outputs;
  std::optional<Replay> replay;  // if the case has @got, and its kernel ran to the end
  Culprit culprit = Culprit::Driver;
  uint64_t new_blocks = 0;  // by Limits::blocks_reached, with its share of those of the build
};

// For a case that is not run.
inline Result refused(Outcome outcome, const std::string& title) {
  return {.outcome = outcome, .phase = Phase::Init, .title = title};
}

inline bool same_failure(const Result& a, const Result& b) {
  return is_failure(a.outcome) && a.outcome == b.outcome && a.signature == b.signature;
}

// After the launch, a crash in the compiler may come from a heap that the kernel damaged.
inline bool is_crash_in_compiler(const Result& result) {
  return result.outcome == Outcome::Crash && result.phase == Phase::Launch &&
         result.site == Site::Compiler;
}

// A hang that says nothing about what the kernel does when it runs.
inline bool is_slow_compile(const Result& result) {
  return result.outcome == Outcome::Hang &&
         (result.phase == Phase::Build || result.site == Site::Compiler ||
          result.site == Site::Driver);
}

// The driver built the kernel, and what it built misbehaves.
inline bool is_miscompile(const Result& result) {
  return result.outcome == Outcome::WrongResult || result.outcome == Outcome::MemoryError ||
         result.site == Site::KernelCode;
}

}  // namespace clhunt::runner
