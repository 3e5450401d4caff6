// What the oracle says about a case.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "testcase/expectation.hpp"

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
  BrokenPromise,  // of restrict, or of the attribute const, pure or noreturn
  // These leave it unknown.
  Unsupported,
  Imprecise,  // whether it is defined depends on an open value
  StepLimit,
  MemoryLimit,
  FrontendFailed,  // Clang crashed, hung or is not built in
  NoLaunch,        // each launch that was guessed leaves the kernel with nothing to do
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
  bool all_flaws = false;  // go on after undefined behaviour, to find more of it
  bool may_sample = true;  // interpret only some groups of a launch that is past the limits
  // Only these groups run, as a sample. They are numbered with the first axis changing fastest.
  std::span<const size_t> groups;
  bool footprints = false;  // fill Judgement::footprints
};

// What one run saw, over all work-items.
struct Trace {
  std::vector<uint64_t> statement_runs;  // by StmtId
  // By StmtId: how often it was run by another work-item than the time before.
  std::vector<uint64_t> statement_turns;
  std::vector<bool> expression_ran;  // by ExprId; false for l-values, whose Load is traced
  // By ExprId: the lanes of a number, vector or bool that had one exact value every time. Empty
  // for any other expression.
  std::vector<std::vector<uint64_t>> constant_value;
  // By ExprId: its value the first time that it was exact.
  std::vector<std::vector<uint64_t>> first_value;
};

// One distinct problem, as it was first met.
struct Flaw {
  Problem problem = Problem::None;
  std::string reason;
  int line = 0;
  std::string file;
  std::optional<std::array<size_t, 3>> work_item;
  size_t statement = 0;                    // its StmtId, if the run was traced
  int other_line = 0;                      // of the other access of a race
  bool both_write = false;                 // in a race
  bool is_in_group = false;                // a race on local memory, or a divergent barrier
  std::optional<size_t> overrun_argument;  // the position of one that is too small
  uint64_t count = 1;                      // how often it was met
};

// The parts of a case that its author left out.
struct Guesses {
  bool global_size = false;
  bool local_size = false;      // and the kernel can tell
  std::vector<bool> arguments;  // by position

  bool launch() const { return global_size || local_size; }
  bool argument(size_t position) const {
    return position < arguments.size() && arguments[position];
  }
  bool any() const { return launch() || std::ranges::count(arguments, true) != 0; }
};

struct LaneRun {
  size_t first = 0;
  size_t count = 0;
};

struct ByteRun {
  size_t first = 0;
  size_t end = 0;
  bool operator==(const ByteRun&) const = default;
};

// The bytes of one argument that a run has used. The runs are in order, and do not touch.
struct Footprint {
  std::vector<ByteRun> read;
  std::vector<ByteRun> written;
};

// Where a launch was too large to interpret whole.
struct Sample {
  size_t groups = 0;
  size_t all_groups = 0;
};

struct Judgement {
  Verdict verdict = Verdict::Unknown;
  Problem problem = Problem::None;
  std::string reason;  // a sentence for the user; empty if defined
  int line = 0;        // of the case's file, or of `file`; 0 if there is none
  std::string file;    // empty unless a #line names one
  std::optional<std::array<size_t, 3>> work_item;  // its global id
  std::vector<Flaw> flaws;                         // the gravest first, which is the one above
  std::string advice;  // what the user can do about an unknown verdict, if anything

  // The run came to its end. That is so if it is defined, and if it is unknown only because an open
  // value may lead to undefined behaviour: the output is then what it must be if that does not.
  bool has_output = false;
  // Every lane of each buffer and image that the kernel may write, in the order of the parameters.
  // One that is left out must not change.
  std::vector<Expectation> expectations;
  std::vector<std::vector<LaneRun>> written;  // for each expectation, in order
  // The lines that printf writes. Absent if the kernel has no printf, or if the text is not fixed.
  std::optional<std::vector<std::string>> printed;
  size_t printf_calls = 0;
  size_t printf_bytes = 0;  // at least, in the device's buffer
  std::optional<Sample> sample;

  uint64_t steps = 0;
  uint64_t total_steps = 0;  // with those of repeated runs
  bool stored = false;       // some buffer or image was written
  // A lane of the output may be anything, as for native_sin or the order of atomics, and is not
  // compared. This is the first such lane's cause.
  std::string open_because;
  bool is_imprecise = false;          // some lane is open although the specification may bound it
  std::vector<size_t> bytes_reached;  // for each argument
  std::vector<Footprint> footprints;  // on request, for each argument
  std::optional<Trace> trace;         // on request, also of a run that was cut short
};

// A judgement with one flaw.
Judgement judgement_of(Flaw flaw);

// What is known of the run, without its output, and with `flaw` for its verdict.
Judgement overruled(Judgement run, Flaw flaw);

// Values that the kernel writes or prints, and how many of those `expectations` say something of.
// A call of printf counts as one.
struct ValueCounts {
  size_t written = 0;
  size_t compared = 0;
};
ValueCounts count_values(const Judgement& judgement, const std::vector<Expectation>& expectations,
                         bool expects_text);

}  // namespace clhunt::oracle
