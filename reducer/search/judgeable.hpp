// Where a failure rests on the kernel being right, a candidate must be defined. If several things
// stop the oracle, no single cut gives such a candidate, so these are cut out one after another.
#pragma once

#include "reducer/search/draft.hpp"

namespace clhunt::reducer {

// A defined draft for which `still_fails` holds, made by small changes to the lines at which the
// oracle stops. Only defined drafts are asked about.
std::optional<Draft> find_judgeable(const Draft& start, Validator& validator,
                                    const std::function<bool(const Draft&)>& still_fails,
                                    const std::function<bool()>& stopped);

}  // namespace clhunt::reducer
