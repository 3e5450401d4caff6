// This process's connection to `clhunt capture`. Once that has gone, the layer only forwards.
#pragma once

#include <functional>
#include <span>

#include "capture/layer/copy.hpp"

namespace clhunt::capture::layer {

// Connects at once, so that clhunt knows that the layer was loaded. Gives the descriptor.
int open_link();
// In a new child process, which must not share its parent's connection.
void forget_link();
bool is_recording();

// These throw Disconnected. `copies` back the blocks that the request names.
protocol::Reply exchange(const protocol::Request& request,
                         std::span<const std::shared_ptr<Copy>> copies);
void tell(const protocol::Request& request);

template <typename Reply>
Reply ask(const protocol::Request& request, std::span<const std::shared_ptr<Copy>> copies = {}) {
  return std::get<Reply>(exchange(request, copies));
}

// All of the layer's own work runs in here. An exception ends the work and is reported to clhunt,
// and the program sees nothing of it.
void guarded(const std::function<void()>& work) noexcept;

}  // namespace clhunt::capture::layer
