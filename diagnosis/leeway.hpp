// How far two right drivers may differ on a kernel that the oracle cannot run, as far as its text
// tells.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "syntax/tree.hpp"
#include "testcase/case.hpp"

namespace clhunt::diagnosis {

struct Leeway {
  // Each is empty, or names what OpenCL leaves open: "the result of native_sin".
  std::string open;         // it may change any value
  std::string open_floats;  // it may change whatever comes from a floating value

  std::set<Scalar> floats;             // the types that the kernel computes in
  bool floats_reach_integers = false;  // by a conversion, a comparison or a cast
  bool hides_floats = false;           // their bits may lie in a buffer of another type
  bool prints_exactly = false;         // it prints, and no floating value or address
  // By argument: which bytes of each element hold no value.
  std::map<std::string, std::vector<bool>> padding;
};

// `test` is complete, and `tree` is its source.
Leeway leeway_of(const syntax::Tree& tree, const KernelRun& test);

}  // namespace clhunt::diagnosis
