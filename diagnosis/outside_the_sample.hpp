// A case's own @expect covers all of a large launch, and the oracle only a sample of it.
#pragma once

#include "diagnosis/examine.hpp"

namespace clhunt::diagnosis {

// Runs the group that writes the wrong value, and says whether the oracle finds it wrong too.
// Nothing if the launch was not sampled, or the oracle cannot tell.
std::optional<bool> is_wrong_in_its_group(const Prepared& prepared, const Capabilities& device,
                                          const runner::Mismatch& mismatch);

}  // namespace clhunt::diagnosis
