// The local socket between the layer and clhunt. It lies in a private folder.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "process/descriptor.hpp"

namespace clhunt::capture {

// The other side has gone.
struct Disconnected : std::runtime_error {
  Disconnected() : std::runtime_error("the connection has ended") {}
};

// Throws std::system_error.
process::Descriptor listen_in(const std::string& folder);
// Not open if nothing listens there.
process::Descriptor connect_to(const std::string& folder);

// Both throw Disconnected, and raise no signal.
void send_message(int socket, std::string_view message);
std::string receive_message(int socket);

}  // namespace clhunt::capture
