// The far side of a link: it finds targets, and runs one sandbox at a time.
#pragma once

#include <atomic>

namespace clhunt::runner::link {

// Talks on standard input and output until the input ends or falls silent, or `stop` is set.
void serve(const std::atomic<bool>& stop);

}  // namespace clhunt::runner::link
