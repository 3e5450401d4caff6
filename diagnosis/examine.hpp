// Puts the oracle and the runner together, so that a driver is only blamed for its own faults.
#pragma once

#include "diagnosis/reproduce.hpp"
#include "oracle/oracle.hpp"

namespace clhunt::diagnosis {

struct Prepared {
  // As complete as it can be made, with the oracle's expectations for what had none.
  Case test;
  oracle::Judgement judgement;
  oracle::ValueCounts counts;
  bool inferred = false;       // some of the launch or an argument was not given
  bool is_guess = false;       // and the kernel can tell
  bool states_output = false;  // the case has an @expect or @printed of its own
  bool contradicted = false;   // the oracle rules out what that demands
  bool portable = true;        // false where Clang only warns of what other compilers may refuse
  bool is_recursive = false;   // in any of its functions, so a compiler may refuse it
  std::optional<std::string> exceeded_limit;  // of the device
  std::optional<Case> macro_probe;            // see macro_probe.hpp
};

// A case's source as Clang reads it. The kernels of one file share that.
struct ParsedSource {
  syntax::Parsed parsed;
  Capabilities assumed;  // the device's, or every feature where the source needs more than those
};
ParsedSource parse_source(syntax::Frontend& frontend, const Case& test, const Capabilities& device);

// Throws InputError where the arguments do not fit the kernel.
Prepared prepare(syntax::Frontend& frontend, Case test, const Capabilities& device);
Prepared prepare(syntax::Frontend& frontend, Case test, const Capabilities& device,
                 const ParsedSource& source);

// The case as it is, as in a build without Clang.
Prepared unjudged(Case test);

// Gives the case the judgement's output wherever it expects nothing yet.
void adopt_expectations(Case& test, const oracle::Judgement& judgement);

// Where the expected output relies on this device's float rules, makes the case require them, so
// that it is no false alarm on another device.
void require_float_rules(syntax::Frontend& frontend, Case& test, const Capabilities& device);

// Runs the case. A failure becomes `invalid` where the case is at fault. A pass becomes `unchecked`
// where no value was compared.
runner::Result examine(runner::Runner& runner, const Prepared& prepared,
                       Worker worker = Worker::Confirmed);

// For a result that is not the driver's fault.
runner::Result excused(runner::Result result, Outcome outcome, std::string title);

// On a GPU, stray accesses could harm other programs.
bool is_safe_for_undefined_kernels(const runner::Target& target);
// Also one that only a guess, or one size of sub-groups, has shown.
bool has_undefined_flaw(const oracle::Judgement& judgement);
// Whether the launch is known to be undefined, or is a guess that is not known to be defined.
bool is_risky(const Prepared& prepared);

// "line 7: ..." or "types.h:7: ...", with the work-item if there is one.
std::string describe(const oracle::Flaw& flaw);
// Its gravest flaw, and the advice.
std::string describe(const oracle::Judgement& judgement);

}  // namespace clhunt::diagnosis
