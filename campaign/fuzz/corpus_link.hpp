#pragma once

#include "campaign/fuzz/job.hpp"

namespace clhunt::campaign {

// For `fuzz --corpus`, and a failure that leads a finding. If the corpus has its bug, the finding
// is known and takes the mark that the corpus has. If not, and its case is final, it is added.
void consult_corpus(Job& job, size_t target, size_t failure);

}  // namespace clhunt::campaign
