// What the oracle says about a case.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/expectation.hpp"

namespace clhunt::oracle {

enum class Verdict : uint8_t { Defined, Undefined, Unknown };

// Why a case is not defined.
enum class Problem : uint8_t {
  None,
  // These make it undefined.
  DoesNotBuild,
  BadLaunch,  // the launch or the arguments do not fit the kernel
  OutOfBounds,
  Misaligned,
  InvalidPointer,  // null, dangling, or into the wrong address space
  ReadOnlyWrite,
  Aliasing,  // memory is written as one type and read as another
  Uninitialised,
  SignedOverflow,
  UnspecifiedValue,  // one reaches the output, a branch or an address
  BadBuiltinCall,
  Unsequenced,
  MissingReturn,
  Recursion,
  DataRace,
  DivergentBarrier,
  // These leave it unknown.
  Unsupported,
  Imprecise,  // a branch or address depends on a value that is only known to lie in a range
  StepLimit,
  MemoryLimit,
  FrontendFailed,  // Clang crashed, hung or is not built in
};

constexpr Verdict verdict_of(Problem problem) {
  if (problem == Problem::None) return Verdict::Defined;
  return problem < Problem::Unsupported ? Verdict::Undefined : Verdict::Unknown;
}

std::string_view name_of(Verdict verdict);
std::string_view name_of(Problem problem);

struct Limits {
  uint64_t steps = 400'000'000;  // over all work-items; a step is about one operator
  size_t memory_bytes = size_t{256} << 20;
  bool trace = false;  // fill Judgement::trace, which is slower
  // Runs on past data races, aliasing and misalignment, as a simple serial device would. That shows
  // what a faulty kernel touches and what its author expected, but the verdict cannot be trusted.
  bool overlook_faults = false;
};

// What one run saw, over all work-items.
struct Trace {
  std::vector<uint64_t> statement_runs;  // by StmtId
  std::vector<bool> expression_ran;      // by ExprId; false for l-values, whose Load is traced
  // By ExprId: the lanes of a number, vector or bool that had one exact value every time. Empty
  // for any other expression.
  std::vector<std::vector<uint64_t>> constant_value;
  // By ExprId: its value the first time that it was exact.
  std::vector<std::vector<uint64_t>> first_value;
};

// The kernel reached past the end of a buffer or local argument.
struct Shortfall {
  std::string argument;
  size_t bytes_needed = 0;
};

struct Judgement {
  Verdict verdict = Verdict::Unknown;
  Problem problem = Problem::None;
  std::string reason;  // a sentence for the user; empty if defined
  int line = 0;        // of the case's file, or of `file`; 0 if there is none
  std::string file;    // empty unless a #line names one
  std::optional<std::array<size_t, 3>> work_item;  // its global id
  std::optional<Shortfall> shortfall;

  // If defined: every lane of each buffer and image that the kernel may write, in the order of
  // the parameters. One that is left out must not change.
  std::vector<Expectation> expectations;
  // If defined: the lines that printf writes. Absent if the kernel has no printf, or if the text
  // is not fixed.
  std::optional<std::vector<std::string>> printed;

  uint64_t steps = 0;
  bool stored = false;  // some buffer or image was written
  // A lane of the output may be anything because the specification gives no bound, as for
  // native_sin or the order of atomics. It is not compared.
  bool has_open_lanes = false;
  std::optional<Trace> trace;  // on request, also of a run that was cut short
};

}  // namespace clhunt::oracle
