// Reduces a case whose failure needs earlier ones in the same worker.
#pragma once

#include "reducer/reducer.hpp"

namespace clhunt::reducer {

// Drops as many earlier cases as it can, then shrinks the others and the case itself.
Reduction reduce_with_earlier(const Case& input, const Predicate& still_fails,
                              const Options& options);

}  // namespace clhunt::reducer
