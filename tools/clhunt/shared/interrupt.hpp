#pragma once

#include <atomic>

namespace clhunt::tools {

// From the first call on, Ctrl-C and SIGTERM set this flag instead of ending clhunt. A second one
// ends it.
const std::atomic<bool>& interrupt_flag();

}  // namespace clhunt::tools
