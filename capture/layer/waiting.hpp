// The layer follows a launch within the program's call, so that it knows what is in flight. But the
// launch may depend on something that the program only does later, so every wait has a limit. Then
// a thread of the layer's, the watcher, takes the launch over.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "capture/layer/driver.hpp"

namespace clhunt::capture::layer {

class Flight;

// How long this thread may wait for the device now.
std::chrono::microseconds patience();
// False if that has run out.
bool await(const std::function<bool()>& is_done);
void flush(const Queue& queue);

// False if there can be no watcher, and so there must be no gate.
bool start_watcher();
void hand_to_watcher(std::unique_ptr<Flight> flight);
// Advances the watcher's launches in this thread, where the program may learn that one has ended.
void settle() noexcept;
// In a new child process, which has no watcher.
void forget_watcher();

}  // namespace clhunt::capture::layer
