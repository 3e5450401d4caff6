// A case from a real application has millions of work-items, and its user's data. Every check of a
// source would be slow, and the oracle's sample of the groups would miss the one that fails. So the
// launch and the data shrink first, and once more when the source is small.
#pragma once

#include "reducer/reducer.hpp"

namespace clhunt::reducer {

bool has_real_size(const KernelRun& test);

// As reduce(). `reduce_source` is the search that shrinks the source.
Reduction reduce_launch_first(const Case& input, const Predicate& still_fails,
                              const Options& options,
                              const std::function<Reduction(const Case&)>& reduce_source);

}  // namespace clhunt::reducer
