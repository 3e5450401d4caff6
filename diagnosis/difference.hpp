// Compares the output of two runs of one kernel, where the case itself expects nothing.
#pragma once

#include "diagnosis/examine.hpp"
#include "diagnosis/leeway.hpp"

namespace clhunt::diagnosis {

// Two floating values agree within this share of the larger, or of the buffer's typical value.
constexpr double tolerance_of(Scalar floating) {
  return floating == Scalar::Half ? 1e-2 : floating == Scalar::Float ? 1e-4 : 1e-10;
}

// What the oracle's sample of the groups, or the header, says of one buffer.
struct Precedent {
  bool is_open = false;  // in some lane, so no other lane is compared
  double spread = 0;     // the widest range that a lane may have
};
using Precedents = std::map<std::string, Precedent>;
Precedents precedents_of(const Prepared& prepared);

struct Difference {
  size_t compared = 0;  // values that either run changed or printed
  size_t count = 0;
  std::vector<runner::Mismatch> first;  // a few; `expected` is the other run's value
  bool comes_from_floats = true;        // each of them may
  std::string excuse;                   // what is open, if that explains other values
};

// Both results hold their outputs.
Difference difference_between(const runner::Result& ours, const runner::Result& other,
                              const KernelRun& test, const Leeway& leeway,
                              const Precedents& precedents);

}  // namespace clhunt::diagnosis
