#pragma once

#include <string>

#include "testcase/case_text.hpp"

namespace clhunt::runner {

// Doubles its input. `remark` goes into the source, for the planted driver to trigger on.
inline Case sample_case(const std::string& remark = "") {
  return testcase::parse_case(R"(// @kernel k
// @global 4
// @local 2
// @arg in uint[4] 1 2 3 4
// @arg out uint[4] 0
// @expect out 2 4 6 8
uint twice(uint x) { return 2 * x; }
kernel void k(global uint* out, global const uint* in) {
  out[get_global_id(0)] = twice(in[get_global_id(0)]);
}
// )" + remark + "\n");
}

}  // namespace clhunt::runner
