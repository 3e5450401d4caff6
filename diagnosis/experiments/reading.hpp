// A failing kernel, as the parts of `assess` share it.
#pragma once

#include "diagnosis/experiments/call_trace.hpp"

namespace clhunt::diagnosis {

struct Reading {
  const KernelRun& run;
  const Capabilities& device;
  const syntax::Tree& tree;
  syntax::DeclId kernel;
  std::optional<SingleCall> call;
  std::optional<CallTrace> call_trace;  // if there is a call

  std::optional<TracedLane> trace(const runner::Mismatch& wrong) {
    return call_trace ? call_trace->trace(wrong) : std::nullopt;
  }
};

// In severity.cpp. Of a wrong result, the first wrong lane that the conformance suite would not
// accept, or of which that is not certain. Nothing if the failure is minor.
std::optional<runner::Mismatch> first_serious_lane(Reading& reading, const runner::Result& result);

// In titles.cpp. "`length` of half3 gives inf for (1, 2, 3), not 3.742".
std::string title_of_wrong_value(Reading& reading, const runner::Mismatch& wrong);
// " with a barrier in a branch"; empty if the kernel is too long for that to mean anything.
std::string with_what_is_left(const Reading& reading);

}  // namespace clhunt::diagnosis
