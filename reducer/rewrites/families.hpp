// Experiments on a kernel's source. A family that cures one kernel can be tried, by its name, on
// any other. The case must be complete and stand alone.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/frontend.hpp"
#include "testcase/capabilities.hpp"
#include "testcase/case.hpp"

namespace clhunt::reducer {

// A rewrite made at every place where it applies. Its name means the same in every kernel.
struct Family {
  std::string name;  // "plain code for mad_sat", "unroll loops"
  // That it aims at, or empty. Those that differ only in a type or a width are one: convert_T,
  // convert_T_sat, convert_T_rtX, as_T, vloadN, vstoreN, vload_halfN and vstore_halfN.
  std::string builtin;
  int breadth = 0;  // fixed for a kind; a lower one changes less, and so says more when it cures
};

// Those that apply, by breadth and then name.
std::vector<Family> list_families(syntax::Frontend& frontend, const KernelRun& test,
                                  const Capabilities& device);

// Complete, with expectations; nothing if it applies nowhere. A place is left as it is if the
// oracle cannot confirm the output, so now and then a family that was listed gives nothing.
std::optional<KernelRun> apply_family(syntax::Frontend& frontend, const KernelRun& test,
                                      std::string_view name, const Capabilities& device);

}  // namespace clhunt::reducer
