// In: a case on which two sides differ. Out: a small one, and if the oracle can judge that, the
// side that is wrong.
#pragma once

#include "diagnosis/minimise.hpp"
#include "diagnosis/second_opinion.hpp"

namespace clhunt::diagnosis {

enum class Blame : uint8_t { Nobody, OurSide, OtherSide, Both };

struct Arbitrated {
  // A wrong result on the side that is blamed. With nobody to blame, it ends as the input does.
  Minimised reduced;
  Blame blame = Blame::Nobody;
};

// The search keeps the difference until it meets a defined case that just one side gets wrong.
// From there it is that side's wrong result, and is minimised like any other. Where the other
// values were not counted as `differs`, only such a case is taken.
Arbitrated arbitrate(const Prepared& prepared, const Sides& sides, const runner::Result& ours,
                     const MinimiseOptions& options);

}  // namespace clhunt::diagnosis
